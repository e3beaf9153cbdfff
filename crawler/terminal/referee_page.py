"""The Referee's hand, as menus."""

from collections.abc import Iterable

from crawler.content.goods import money
from crawler.content.terms import GRADES, WEATHERS, WILDS_RESULTS
from crawler.engine.view import View
from crawler.terminal.prompts import Item, Prompts


def ask(view: View, prompts: Prompts) -> str:
    """The action for one ruling, or nothing."""
    party = view.party
    typed = {
        "vitality": f"Vitality (0 to {party.most_vitality}, now {party.vitality}):",
        "fatigue": f"Fatigue (now {party.fatigue}):",
        "purse": f"The purse holds (now {money(party.purse)}):",
        "goods": "An item, and how many the party has (Ration 5):",
        "light": f"Marks of light left in the torch (now {party.light}):",
        "pursuit": "The creature that gives chase, or none:",
        "meet": "The creature or scene to meet:",
        "place": "Where the party is (nothing is rolled):",
        "wait": "Marks that go by:",
        "reveal": "The hex, sub-hex or name to reveal:",
        "hide": "The hex, sub-hex or name to hide:",
    }

    def pick(title: str, words: Iterable[str]) -> str:
        return prompts.pick(title, [Item(w, w.replace("-", " ").capitalize()) for w in words])

    subjects = [
        "weather",
        "condition",
        *typed,
        "recursion",
        *["wilds"] * any(p.calls for p in view.procedures),
    ]
    subject = pick("The Referee sets", subjects)
    if subject in typed:
        words = prompts.text(typed[subject])
    elif subject == "weather":
        words = pick("The weather", WEATHERS)
    elif subject == "wilds":
        words = pick("The next Wilds result", ["skip", "better", "worse", *WILDS_RESULTS])
    elif subject == "condition":
        condition = pick("Which Condition?", view.rulebook.house.conditions)
        grade = condition and pick(condition, [*GRADES, "none"])
        words = grade and f"{condition} {grade}"
    else:
        return subject
    return words and f"referee {subject} {words}"
