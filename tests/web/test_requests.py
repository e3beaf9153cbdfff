"""What the server sends, and what it refuses."""

import json
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.base import hexes
from crawler.web.routes import MOST_BYTES
from tests.browsing import served
from tests.harness import map_text
from tests.saves.helpers import STILL


def ask(url, body=None, **headers):
    """The status and the body."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=20)
    body = json.dumps(body) if isinstance(body, dict) else body
    connection.request(
        "GET" if body is None else "POST", f"{parts.path}?{parts.query}", body, headers
    )
    response = connection.getresponse()
    return response.status, response.read()


def screen(link):
    return json.loads(ask(f"{link}screen")[1])


def test_whatever_is_refused_changes_nothing(new, crawler):
    new("plains")
    with served("a.db") as links:
        url, players = links["url"], links["players_url"]
        root, before = url.rsplit("/", 2)[0], crawler("journal", "a.db")
        step = {"version": screen(url)["version"], "answer": "move E"}
        assert urlsplit(url).hostname == "127.0.0.1" and url != players
        for status, link, body, headers in [
            (404, f"{root}/", None, {}),
            (404, f"{root}/guess/screen", None, {}),
            (404, f"{root}/%C3%A9%FF/answer", step, {}),
            (404, f"{root}/static/../table.py", None, {}),
            (403, f"{players}answer", step, {}),
            (403, f"{url}answer", step, {"Origin": "http://other.example"}),
            (403, f"{url}answer", step, {"Origin": "null"}),
            (403, f"{url}screen", None, {"Host": "other.example"}),
            (403, f"{url}screen", None, {"Host": "192.0.2.7"}),
            (403, f"{url}screen", None, {"Host": "["}),
            (409, f"{url}answer", step | {"version": "0"}, {}),
            (413, f"{url}answer", step | {"answer": "x" * MOST_BYTES}, {}),
            (400, f"{url}answer", "{", {}),
            (400, f"{url}answer", "[" * 50_000, {}),
            (400, f"{url}answer", b'{"version": "\xff"}', {}),
            (400, f"{url}answer", step | {"answer": 3}, {}),
            (400, f"{url}answer", step | {"point": [1e300, 0]}, {}),
        ]:
            assert ask(link, body, **headers)[0] == status, (link, headers)
        for odd in ({"answer": "@"}, {"answer": "@9999"}, {"answer": "\0"}, {"point": [-900, 0]}):
            assert ask(f"{url}answer", odd | {"version": screen(url)["version"]})[0] == 200
            assert screen(url)["is_main"]
        assert crawler("journal", "a.db") == before
        assert url.split("/")[3] not in str(screen(players))


def test_an_answer_to_a_screen_that_a_terminal_has_overtaken_is_not_played(new, crawler):
    do = new("plains")
    with served("a.db") as links:
        step = {"version": screen(links["url"])["version"], "answer": "move W"}
        do("move E", STILL)
        status, body = ask(f"{links['url']}answer", step)
    assert status == 409 and "0303/2" in json.loads(body)["panel"]["place"]
    assert len(crawler.json("journal", "a.db", "--kind", "move")["events"]) == 1


def test_a_turn_sends_what_has_changed_and_a_quiet_table_sends_nothing(crawler, write):
    write("c.toml", '[generate]\nsize = "30x20"')
    crawler("new", "a.db", "--campaign", "c.toml", "--seed", 1)
    with served("a.db", "--referee") as links:
        first = screen(url := links["url"])
        had = {"version": first["version"], "map": first["map"]["version"]}
        assert ask(f"{url}screen?version={had['version']}") == (204, b"")
        way = next(way for way in first["panel"]["ways"] if way["is_open"])
        _, body = ask(f"{url}answer", had | {"answer": f"move {way['direction']}"})
        turn, whole = json.loads(body)["map"], screen(url)["map"]
    assert len(str(turn)) < len(str(whole)) / 5
    patched = first["map"]["pieces"] | turn["pieces"]
    assert {k: v for k, v in patched.items() if v} == {
        k: v for k, v in whole["pieces"].items() if v
    }


def test_worlds_that_differ_only_in_their_secrets_send_the_players_the_same_bytes(crawler, write):
    def sent(name, far, rulings):
        key = f"## 0303 Home\nLandmark: A well.\nHidden: {name}\nSecret: {name}\n"
        key += f"## 0606 {name}\nLandmark: {name}\n"
        write("key.md", key), write("map.txt", map_text("plains") + "0303/2 tundra\n" + far)
        settings = 'map = "map.txt"\nkey = "key.md"\nstart = "0303"\nweather = "clear"\n'
        write("own.toml", f'{settings}tables.Common.rows = ["1 peddler ({name})"]')
        crawler("new", f"{name}.db", "--campaign", "own.toml", "--seed", 1)

        def do(action, faces=""):
            crawler("do", f"{name}.db", action, "--dice", faces)

        with served(f"{name}.db") as links:
            bodies = []
            for action, faces in ("move E", STILL), ("move W", "6"), ("resolve", ""):
                do(action, faces)
                for ruling in rulings:
                    do(ruling)
                for page in ("", "/pack", "/threads", "/people", "/journal"):
                    bodies.append(ask(f"{links['players_url']}screen?page={page}")[1])
            return [ask(links["players_url"])[1], *bodies]

    one = sent("zzone", '0606 swamp tower\n0505-0606 road "zzroad"\n', [])
    other = sent("zzother", "0606 moor cave\n0601 water\n", ["referee note zzplot", "note zzmine"])
    assert one == other and b"peddler" in b"".join(one) and b"zz" not in b"".join(one)


def test_a_port_in_use_and_a_file_that_is_no_save_are_refused(crawler, write):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in crawler.refuses("serve", "--port", taken.getsockname()[1])
    assert "a.db" in crawler.refuses("serve", write("a.db", "notes"))


@pytest.mark.parametrize("sub_hexes", [1, 7, 19])
@given(st.integers(-300, 300), st.integers(-300, 300), st.complex_numbers(max_magnitude=0.49))
def test_a_point_is_in_the_cell_whose_middle_is_within_half_a_step(sub_hexes, q, r, off):
    grid, cell = hexes.grid(sub_hexes), hexes.cell_at(q, r)
    assert grid.cell_under(grid.point(cell) + off) == cell
