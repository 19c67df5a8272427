"""The manual tells the truth: its commands run and print what it shows, and its links lead somewhere.

In a `console` fence, a line that starts with `$ ` is run and the lines below it must be among what it prints, in that
order; `…` stands for anything. A fence whose first line has `fichier=NAME` is written to that file beforehand. The
commands of a page share one scratch folder. A `sh` fence is for what cannot run unattended: only its flags are checked.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def fences(page):
    return [block for block in blocks(page) if block.type == "fence"]


def spans(page, *kinds):
    return [span for block in blocks(page) for span in block.children or () if span.type in kinds]


def anchors(page):
    parsed = blocks(page)
    titles = [parsed[at + 1].content for at, block in enumerate(parsed) if block.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def pattern(shown):
    """Matches an output that holds these lines in this order, whatever their spacing."""
    lines = [".*".join(re.escape(part.strip()) for part in " ".join(line.split()).split("…")) for line in shown]
    return re.compile("(?s:.*?)".join(lines))


def run(command, folder):
    return subprocess.run(
        ["sh", "-c", f'marelle() {{ {shlex.quote(sys.executable)} -m marelle "$@"; }}; {command}'],
        cwd=folder,
        env={**os.environ, "MARELLE_DEBUG": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
        check=False,
    )


def with_commands():
    return [page for page in PAGES if any(fence.info == "console" for fence in fences(page))]


@pytest.mark.skipif(not shutil.which("sh"), reason="the manual's commands are written for a POSIX shell")
@pytest.mark.parametrize("page", with_commands(), ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, tmp_path):
    for fence in fences(page):
        if named := re.search(r"fichier=(\S+)", fence.info):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(fence.content, encoding="utf-8")
        if fence.info != "console":
            continue
        for exchange in re.split(r"(?m)^\$ ", fence.content)[1:]:
            command, *shown = exchange.splitlines()
            done = run(command, tmp_path)
            told = f"$ {command}\n{done.stdout}"
            assert "Traceback" not in done.stdout, told
            # A command may fail on a faulty algorithm, provided that the page shows it failing.
            assert done.returncode == 0 or (done.returncode == 1 and shown), told
            printed = "\n".join(" ".join(line.split()) for line in done.stdout.splitlines())
            assert pattern(shown).search(printed), told


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_and_flags_that_a_page_names_exist(page):
    written = [span.content for span in spans(page, "code_inline")]
    written += [fence.content for fence in fences(page) if fence.info in ("", "sh")]
    for name, rest in re.findall(r"(?m)(?:^|[|/] ?)marelle ([a-z]+)([^|#\n]*)", "\n".join(written)):
        command = import_module(f"marelle.cli.{name}").command
        known = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
        assert set(re.findall(r"(?<= )--?[a-z][a-z-]*", rest)) <= known | {"--aide"}, f"{name}{rest}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for span in spans(page, "link_open", "image"):
        address = unquote(span.attrs.get("href") or span.attrs["src"])
        if "://" not in address:
            name, _, anchor = address.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), address
            assert not anchor or anchor in anchors(target), address


def test_the_readme_lists_every_page():
    linked = {span.attrs["href"].partition("#")[0] for span in spans(PAGES[0], "link_open")}
    assert linked >= {f"docs/{page.name}" for page in PAGES[1:]}
