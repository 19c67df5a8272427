"""`python -m marelle`."""

from marelle.cli.main import main

main()
