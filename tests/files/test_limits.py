"""Each stated limit from both sides, and files that would hang a careless reader."""

import json
import subprocess
import sys

import pytest

from tests.files.reading import markdown, problems, roll
from tests.harness import ROOT

resource = pytest.importorskip("resource")
MEGABYTE = 1024 * 1024


def capped(*words):
    """All that a command prints, given 20 seconds of processor and 1 GB."""

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (1024 * MEGABYTE,) * 2)

    start = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import crawler.cli as c; c.main()"
    command = [sys.executable, "-c", start, *words]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr
    return done.stdout + done.stderr


def test_20_mb_a_file(write):
    full = "0101 forest\n".ljust(20 * MEGABYTE, "#")
    told = capped("check", write("at.txt", full), write("over.txt", full + "#"))
    assert "at.txt: sound" in told and "over.txt is too large: the limit is 20 MB" in told


@pytest.mark.parametrize("size", [7, 37])
def test_500_000_sub_hexes_a_map(write, size):
    lines = [f"# sub-hexes: {size}\n"]
    lines += [f"{n % 300:02}.{n // 300:02} forest\n" for n in range(500_000 // size + 1)]
    assert "forest" in capped("new", "s", "--map", write("at.txt", "".join(lines[:-1])))
    assert "500,000" in capped("check", write("over.txt", "".join(lines)))


def test_1_000_dice_a_roll(crawler):
    assert crawler.json("roll", "999d1+d1")["total"] == 1000
    assert "1,000" in crawler.refuses("roll", "1000d1+d1")
    assert "1,000" in capped("roll", "999999999d6")


def chain(depth, way_out=""):
    links = "".join(f't{n} = ["[[t{n + 1}]]"{way_out}]\n' for n in range(1, depth))
    return f'[tables]\n{links}t{depth} = ["bottom"]'


def test_tables_20_deep(write):
    assert roll(write("at.toml", chain(20)) + "#t1") == "bottom"
    [problem] = problems(write("over.toml", chain(21)))
    assert "20 deep" in problem


def test_a_roll_that_happens_to_go_21_deep_takes_a_row_that_ends(crawler, write):
    write("t.toml", chain(21, ', "out"'))
    assert crawler.json("roll", "t.toml#t1", "--dice", "1," * 21)["text"] == "out"


def test_10_000_rolls_a_result(crawler, write):
    def calls(number, way_out=""):
        return write("t.toml", f'[tables]\nt = ["{"[[x]]" * number}"{way_out}]\nx = ["x"]')

    assert roll(calls(9_999) + "#t") == "x" * 9_999
    assert "10,000 rolls" in problems(calls(10_000))[0]
    assert "10,000 rolls" in crawler.refuses("roll", calls(10_000, ', "out"') + "#t", "--dice", 1)


def test_awkward_files_are_checked_within_the_cap(write):
    def foundry(n, text):
        return {"_id": f"{n:016}", "name": f"t{n}", "results": [{"range": [1, 1], "text": text}]}

    files = {
        "gaps.csv": "d99999,R\n" + "".join(f"{n},x\n" for n in range(1, 60_000, 2)),
        "links.md": "".join(
            f"# t{n}\n{markdown('d1 | R', f'1 | [x](#u{n})')}\n" for n in range(1500)
        ),
        "links.json": json.dumps([foundry(n, f"@RollTable[u{n}]") for n in range(2000)]),
        "tags.json": json.dumps(foundry(1, "<b>x</b>" * 100_000)),
        "deep.json": "[" * 100_000,
        "keys.toml": "".join(f"[creatures.c{n}]\ntargt = 1\n" for n in range(5000)),
        "lines.txt": "0101 sea\n" + "0101-9999.9999-" * 5000 + "0101 road",
    }
    told = capped("check", *(write(name, text) for name, text in files.items()))
    assert [name for name in files if name not in told] == []
    assert len(told.split("\n")) < 1000
