"""Stopping and starting again changes nothing."""

import shutil

import pytest

from crawler.files import campaigns
from crawler.play.saved_game import SavedGame
from tests.saves.helpers import snapshot, sql, story

CAMPAIGNS = ["starter", "bleak-forest", "borderland"]
STURDY = ("--set", "party.vitality=900")


@pytest.mark.parametrize("manner", [(), ("--resolve",)])
@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_ten_days_in_one_go_are_four_and_then_six(crawler, campaign, manner):
    def log(*words):
        return crawler.json("log", *manner, *words)["events"]

    world = ("--campaign", campaign, "--seed", "1", *STURDY)
    ten = log(*world, "--days", 10, "--save", "ten.db")
    four = log(*world, "--days", 4, "--save", "four.db")
    six = log("--from", "four.db", "--days", 6, "--save", "both.db")
    assert ten[-1]["day"] == 10 and four + six == ten
    journals = [crawler.json("journal", save, "--referee") for save in ("ten.db", "both.db")]
    assert journals[0] == journals[1]
    assert sql("ten.db", "SELECT * FROM facts") == sql("both.db", "SELECT * FROM facts")


@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_reopening_between_turns_gives_the_same_journal(crawler, tmp_path, campaign):
    loaded = campaigns.load(campaign, None, ["party.vitality=900", "recursion.every_days=3"], "1")
    with SavedGame.create(tmp_path / "a.db", loaded, "1") as unbroken:
        shutil.copy("a.db", "b.db")
        view, actions = unbroken.view, []
        while unbroken.view.state.clock < 10 * 24 and not unbroken.view.state.ending:
            moves = [action for action in view.actions() if action.startswith("move")]
            going = moves[len(actions) * 7 // 3 % len(moves)] if moves else "resolve"
            late = unbroken.view.state.clock % 24 >= 6 and "camp" in view.actions()
            actions.append("camp" if late else going)
            unbroken.do(actions[-1])

        for action in actions[:3]:
            crawler("do", "b.db", action)
        for start in range(3, len(actions), 4):
            with SavedGame.open(tmp_path / "b.db", loaded) as reopened:
                for action in actions[start : start + 4]:
                    reopened.do(action)
        with SavedGame.open(tmp_path / "b.db") as broken:
            assert (snapshot(broken), story(broken)) == (snapshot(unbroken), story(unbroken))
