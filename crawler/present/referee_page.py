"""The Referee's hand, as menus."""

from collections.abc import Iterable

from crawler.base.names import printable
from crawler.content.goods import money
from crawler.content.terms import GRADES
from crawler.engine.actions import Action, Ruling, Task
from crawler.engine.view import View
from crawler.present import screens
from crawler.present.screens import Dialogue, Offer


def ruling(view: View) -> Dialogue[Action | None]:
    party, hours = view.party, f"{view.rulebook.hour.capitalize()}s"
    typed = {
        "vitality": "Vitality:"
        if party.members[1:]
        else f"Vitality (0 to {party.most_vitality}, now {party.vitality}):",
        "experience": f"Experience (now {party.experience}):",
        "standing": "A faction, and the party's standing with it (the Wardens -1):",
        "regard": "Somebody, and their regard for the party (Wat 2):",
        "fatigue": f"Fatigue (now {party.fatigue}):",
        "purse": f"The purse holds (now {money(party.purse)}):",
        "goods": "An item, and how many the party has (Ration 5):",
        "light": f"{hours} of light left in the torch (now {party.light}):",
        "pursuit": "The creature that gives chase, or none:",
        "meet": "The creature or scene to meet:",
        "place": "Where the party is (nothing is rolled):",
        "wait": f"{hours} that go by:",
        "reveal": "The hex, sub-hex or name to reveal:",
        "hide": "The hex, sub-hex or name to hide:",
        "secret": "The place whose Secret is told:",
        "note": "A note that only the Referee can read:",
    }

    def pick(title: str, words: Iterable[str]) -> Dialogue[str | None]:
        return screens.pick(title, [Offer(w, w.replace("-", " ").capitalize()) for w in words])

    calls = [call for procedure in view.procedures for call in procedure.calls]
    subjects = ["weather", "condition", *typed, "lost", "recursion", *(["wilds"] if calls else [])]
    value: str | None = None
    match subject := (yield from pick("The Referee sets", subjects)):
        case "recursion":
            return Task("recursion")
        case "weather":
            value = yield from pick("The weather", view.kinds_of_weather[: len(screens.KEYS)])
        case "lost":
            value = yield from pick("The party veers", ["left", "right", "none"])
        case "wilds":
            value = yield from pick("The next Wilds result", calls)
        case "condition":
            condition = yield from pick("Which Condition?", view.rulebook.house.conditions)
            grade = condition and (yield from pick(condition, [*GRADES, "none"]))
            value = grade and f"{condition} {grade}"
        case str():
            value = yield from screens.ask(typed[subject])
    if value and subject in ("vitality", "condition") and party.members[1:]:
        whose = yield from screens.pick("Whose?", [Offer(m.name, m.name) for m in party.members])
        value = whose and f"{value} for {whose}"
    return Ruling(subject, printable(value)) if subject and value else None
