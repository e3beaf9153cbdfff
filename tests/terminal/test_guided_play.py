"""The real prompts, driven by key presses."""

import io
import os
import select
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.console import Console

from crawler.files import campaigns
from crawler.play.autopilot import pilots
from crawler.play.saved_game import SavedGame
from crawler.play.seats import Seat
from crawler.present import lobby, menus, playing
from crawler.present.habits import Habits
from crawler.present.screens import MenuItem, Paragraph, Session
from crawler.terminal.guided import Terminal
from crawler.terminal.look import Look
from crawler.terminal.prompts import height_of, rows
from crawler.terminal.screen import MainScreen
from tests.harness import map_text

ENTER, DOWN, CTRL_C, CTRL_D = "\r", "\x1b[B", "\x03", "\x04"


class Watched(Terminal):
    """Keeps each screen that is drawn."""

    def __init__(self, size=(80, 24), ascii_only=False, **streams):
        console = Console(file=io.StringIO(), width=size[0], height=size[1])
        super().__init__(Look(ascii_only, console), **streams)
        self.look.ascii, self.screens = ascii_only, []

    def show(self, lines):
        super().show(lines)
        self.screens.append("\n".join(line.plain for line in lines))


@pytest.fixture
def press():
    """Prompts that will be answered by some keys."""
    with create_pipe_input() as pipe:

        def press(keys):
            pipe.send_text(keys)
            pipe.close()
            return Watched(input=pipe, output=DummyOutput())

        yield press


@pytest.fixture
def journey(write):
    land = write("m.txt", map_text("plains") + '0404 tower "Far Tower"')
    write("c.toml", '[tables]\nMood.rows = ["Wary"]')
    settings = ["start=0303", "weather=clear", "revealed=0303,0404"]
    with SavedGame.create(Path("a.db"), campaigns.load("c.toml", land, settings), "1") as journey:
        yield journey


def actions(journey):
    rows = journey.save.db.execute(
        "SELECT action FROM turns WHERE id BETWEEN 2 AND ?", [journey.save.turn]
    )
    return [action for (action,) in rows]


def play(journey, prompts, own_dice=False):
    prompts.run(playing.play(Seat(journey), Habits(own_dice)))
    return prompts.screens


def test_coming_back_opens_on_the_recap_however_long_the_last_story(journey, press):
    for _ in range(3):
        journey.do("note " + "The rain went on. " * 25)
    assert "So far: 1 day out" in play(journey, press("q"))[0]


def test_one_key_takes_a_step_and_the_player_s_own_dice_decide_it(journey, press):
    screens = play(
        journey, press(f"d9{ENTER}\x7f6{ENTER}5{ENTER}12{ENTER}*{ENTER}q"), own_dice=True
    )
    assert actions(journey) == ["move E"]
    assert "e NE plains    1h 1d6" in screens[0]
    assert "Danger 1d6: [6], Common" in screens[1]
    assert "Ghoul (Common II 12)" in screens[1]


def test_a_scene_takes_a_number_or_the_arrows_and_can_be_settled_at_the_table(journey, press):
    journey.do("move E", [6, 5, 12])
    play(journey, press(f"  0{DOWN}{ENTER}3{ENTER}{ENTER}2sp{ENTER}It ran.{ENTER}q"))
    party = journey.view.party
    assert actions(journey)[-1] == "resolve harm 3 loot 2sp note It ran."
    assert (party.vitality, party.purse, journey.view.state.scenes) == (17, 50, [])


def test_a_choice_that_is_not_yet_on_the_screen_cannot_be_taken(journey, press):
    journey.do("referee meet 3 trolls")
    opening = next(playing.play(Seat(journey), Habits()))
    screen = replace(opening, story=[Paragraph("On and on. " * 40, "")] * 6, is_old=False)
    terminal = press("77")
    assert terminal.answer(screen) == "fight"
    assert len(terminal.screens) == 2


def test_nor_can_one_that_is_under_more(journey, press):
    wares = [MenuItem(f"buy {n}", f"Buy {n}", "A long hint. " * 6, str(n)) for n in range(1, 9)]
    screen = replace(next(playing.play(Seat(journey), Habits())), items=wares, story=[])
    terminal = press("77")
    assert terminal.answer(screen) == "buy 7"
    assert "Choose" in terminal.screens[-1]


def test_stepping_on_passes_a_harmless_creature(journey, press):
    journey.do("move E", [6, 1, 6])
    play(journey, press("kaq"))  # there is no market, so the first key does nothing
    assert actions(journey) == ["move E", "pass, then move W"]


def test_travel_shows_the_route_before_setting_out(journey, press):
    screens = play(journey, press("t11q"))
    assert actions(journey) == ["travel 0404/0 quickest"]
    assert "To Far Tower" in screens[2]


def test_notes_questions_undo_and_redo(journey, press):
    screens = play(journey, press(f"n[fog] ahead{ENTER}oIs it safe?{ENTER}1uuUq"))
    assert actions(journey) == ["note [fog] ahead", "ask even Is it safe?"]
    assert "[fog] ahead" in screens[1]
    assert "Undone: 'Is it safe? (even" in screens[4]


def test_a_note_in_an_editor(journey, press, write, monkeypatch):
    editor = write("editor.py", "import sys; open(sys.argv[1], 'w').write('One\\nTwo')")
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f"{sys.executable} {editor}")
    play(journey, press(f"n+{ENTER}q"))
    assert journey.entries()[-1].text == "One\nTwo"


def test_every_page_opens_and_closes_without_a_turn(journey, press):
    screens = "\n".join(play(journey, press(f"iqlqmqjq?2qqrq.q/zzz{ENTER}qq")))
    assert actions(journey) == []
    for words in ("Pack 4/12: 12 Rations", "no leads", "01  02  03", "Day 1", "a pool of d6"):
        assert words in screens


def test_a_long_story_is_read_a_page_at_a_time_and_none_of_it_is_lost(journey, press):
    journey.do("note " + " ".join(f"word{n}" for n in range(300)))
    shown = " ".join(play(journey, press("   q"))).split()
    assert {f"word{n}" for n in range(300)} <= set(shown)


def test_a_menu_shows_the_stakes_and_points_at_no_hopeless_or_dear_choice(walk):
    scene = """
    [tables]
    Common.rows = ["Toll"]
    [scenes.Toll.stages]
    start.choices = [
        { word = "pay", label = "Pay", cost = { rations = 5 }, then = "past" },
        { word = "fly", label = "Fly", check = { wits = 40 }, then = "past", otherwise = "hurt" },
        { word = "hop", label = "Hop", check = { might = 13 }, then = "past", otherwise = "hurt" },
    ]
    past = {}
    hurt.effects = [{ do = "harm", dice = "2d6" }]
    """
    party = walk(toml=scene, party__might=2)
    party.do("move E", "6")
    items, pointed = menus.main(Seat(party.game))
    assert [each.hint for each in items[:-1]] == ["5 rations", "Might 13, 50%; fail: harm 2d6"]
    assert pointed == "hop"


def test_a_tip_is_given_once(journey, press):
    assert "Tip:" in play(journey, press("q"))[0]
    assert next(playing.play(Seat(journey), Habits())).notice == ""


@pytest.mark.parametrize("keys", ["", "t", "n", "j", "d6\r"])
@pytest.mark.parametrize(("key", "error"), [(CTRL_C, KeyboardInterrupt), (CTRL_D, EOFError)])
def test_ctrl_c_and_ctrl_d_at_any_prompt_leave_the_last_whole_turn(
    journey, press, keys, key, error
):
    with pytest.raises(error):
        play(journey, press(keys + key), own_dice=True)
    assert actions(journey) == []
    assert journey.view.state.clock == 0


def test_a_party_of_one_s_own(press):
    keys = f"6Us{ENTER}2{ENTER}Ann{ENTER}111{ENTER}23{ENTER}"
    ann, other = campaigns.load(settings=press(keys).run(lobby.party("1")).settings).party.members
    assert (ann.name, ann.background, ann.knacks) == ("Ann", "Soldier", ["Shield Wall"])
    assert (other.background, other.knacks) == ("Poacher", ["Beast Lore"])
    assert other.name and other.reason.startswith("to ")


@pytest.mark.parametrize(
    ("name", "size", "ascii_only"),
    [
        ("starter", (80, 24), True),
        ("bleak-forest", (80, 24), False),
        ("borderland", (50, 20), False),
    ],
)
def test_each_screen_of_a_whole_journey_fits_with_nothing_cut_off(name, size, ascii_only):
    campaign, prompts = campaigns.load(name, seed="1"), Watched(size, ascii_only)
    pilot = pilots.by_name("explorer", campaign)
    with SavedGame.create(Path("a.db"), campaign, "2") as journey:
        journey.save.db.execute("PRAGMA synchronous = OFF")
        session = Session(playing.play(Seat(journey), Habits()))
        while not journey.view.state.ending:
            session.answer("/any_action")
            session.answer(str(pilot(journey.view)))
            main = MainScreen(session.screen, prompts.look)
            pages = [main.lines(page) for page in range(len(main.pages))]
            prompts.show(pages[-1])
            assert len(pages[-1]) + 1 + height_of(main.items, size[0]) <= size[1]
            assert max(len(line) for page in pages for line in page) <= size[0]
            assert "Vitality" in prompts.screens[-1]

            shown = "".join("".join(line.plain.split()) for page in pages for line in page)
            for told in session.screen.story if size[1] >= 24 else ():
                words = prompts.look.words(f"{told.prose} {told.dice}").split()
                assert all(word in prompts.look.words(shown) for word in words)
            for item, row in zip(main.items, rows(main.items, size[0]), strict=True):
                assert "".join("".join(row).split()) == "".join((item.label + item.hint).split())
                assert all(len(line) < size[0] for line in ("      " + "".join(row)).split("\n"))
    assert prompts.look.console.file.getvalue().isascii() == ascii_only


def test_with_no_terminal_it_takes_a_line_at_a_time(crawler):
    typed = "help\nhelp wyrd\nmove N\nnote Hello\nsheet\nroute goal\nlook\n"
    result = crawler.run("play", "--seed", "1", input=typed)
    assert result.exit_code == 0
    assert "'N' is not a way" in result.stderr
    for words in ("take one step", "Special Event", "Vitality 20/20", "safest:", "move E"):
        assert words in result.stdout
    assert "Hello" in crawler(input="quit\n")  # with no arguments, it goes on with that journey


def test_in_a_real_terminal_a_journey_is_begun_left_and_taken_up_again(crawler):
    pty = pytest.importorskip("pty")
    subprocess, termios = pytest.importorskip("subprocess"), pytest.importorskip("termios")

    def session(*exchanges):
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        settings, shown = termios.tcgetattr(theirs), b""
        env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
        ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen([sys.executable, "-m", "crawler"], env=env, **ends) as running:
            for awaited, keys in [*exchanges, ("Saved.", "")]:
                start = len(shown)
                while awaited.encode() not in shown[start:]:
                    if not select.select([ours], [], [], 60)[0]:
                        running.kill()
                        pytest.fail(f"{awaited!r} never came: {shown[start:]!r}")
                    shown += os.read(ours, 65536)
                os.write(ours, keys.encode())
        assert (running.returncode, termios.tcgetattr(theirs)) == (0, settings)
        assert shown.rindex(b"\x1b[?1049l") > shown.rindex(b"\x1b[?1049h")
        assert b"\x1b[48;" not in shown
        os.close(ours), os.close(theirs)

    session(("Debatable", "1"), ("Poacher", "1"), ("q quit", "d"), ("q quit", CTRL_C))
    session(("day 1, at 0104/2", ENTER), ("q quit", CTRL_D))
    assert crawler.json("status", "starter")["at"] == "0104/2"


def test_the_bar_of_keys_fills_80_columns_and_no_more(journey):
    screen = next(playing.play(Seat(journey), Habits()))
    bar = MainScreen(screen, Look(console=Console(width=80, height=24))).bar
    assert bar.startswith("i pack") and "u undo" in bar and bar.endswith("q quit")
    assert len(bar) < 77
