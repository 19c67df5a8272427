"""The lessons and the exercises, for the page.

`contents` and `prose` run when the site is published, and need a third party. The other modules run in the page.
"""
