"""The manual's examples run, and it leaves nothing out.

On each page, in order and in one folder: a block marked `file=NAME` is written to that file, each
line of an `sh` block is run, and a `python` block is run. A `console` block is only shown.
"""

import os
import re
import runpy
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from crawler import api
from crawler.cli import main
from crawler.content import effects
from crawler.export.formats import FORMATS
from crawler.state import events
from crawler.state.settings import Settings
from tests import reference
from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(crawler, write, page):
    for block in MarkdownIt().parse(read(page)):
        if named := re.search(r"file=(\S+)", block.info):
            write(named[1], block.content)
        elif block.info == "python":
            runpy.run_path(write("example.py", block.content), run_name="__main__")
        elif block.info == "sh":
            for line in block.content.replace("\\\n", " ").splitlines():
                if words := shlex.split(line, comments=True):
                    assert words[0] == "crawler"
                    crawler(*words[1:], input="")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", re.sub(r"(?s)```.*?```|`.*?`", "", read(page)))
    assert [link for link in links if not (page.parent / Path(link)).exists()] == []


@pytest.mark.parametrize(("page", "part"), reference.PARTS)
def test_the_generated_parts_are_up_to_date(page, part):
    path, mark = ROOT / f"docs/{page}.md", f"<!-- generated: {part.__name__} -->\n"
    before, written, after = read(path).split(mark)
    if os.environ.get("CRAWLER_RENEW"):
        path.write_text(mark.join([before, written := f"\n{part()}\n", after]), encoding="utf-8")
    assert written == f"\n{part()}\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_option_that_is_named_exists(page):
    known = {name for c in (main, *main.commands.values()) for p in c.params for name in p.opts}
    prose = re.sub(r"(?s)```console.*?```", "", read(page))
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", prose)) <= known | {"--help"}


def test_each_file_that_the_architecture_names_exists():
    named = re.findall(r"`([\w/]+(?:\.py|\.toml|/))`", read("docs/architecture.md"))
    assert len(named) > 20
    assert [n for n in named if not ((ROOT / n).exists() or (ROOT / "crawler" / n).exists())] == []


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ("commands", events.KINDS),
        ("campaigns", Settings.__struct_fields__),
        ("scenes", [kind.__struct_config__.tag for kind in effects.Effect.__args__]),
    ],
)
def test_each_action_event_setting_and_effect_is_documented(page, words):
    text = read(f"docs/{page}.md")
    assert [word for word in words if not re.search(rf"`\[*{word}\b", text)] == []


def test_all_that_the_manual_names_on_a_view_is_there():
    view = api.Game(api.load(), 1).view
    table = read("docs/python.md").partition("| `view.` |")[2].partition("\n\n")[0]
    named = re.findall(r"`(\w+)", " ".join(re.findall(r"(?m)^\|([^|]*)", table)))
    assert len(named) > 5
    assert [name for name in named if not hasattr(view, name)] == []


def test_help_names_every_export_format(crawler):
    assert [ending for ending in FORMATS if ending not in crawler("journal", "--help")] == []
