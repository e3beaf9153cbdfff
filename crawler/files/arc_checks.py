"""Checking what a campaign says of its party, its trials, its clocks and its endings."""

from collections import Counter
from collections.abc import Callable

from crawler.base import names
from crawler.content import effects as fx
from crawler.engine import verbs
from crawler.files.rulebook_checks import Checker
from crawler.files.shapes import Key
from crawler.state.settings import Settings


def check(checker: Checker, settings: Settings, strict: bool) -> None:
    """Unless it is `strict`, an effect may tick a clock that there is not."""
    _check_party(checker, settings)
    clocks = [clock.name for clock in settings.clocks]

    def effects(key: Key, brought: list[fx.Effect]) -> None:
        checker.effects(key, brought)
        for effect in brought:
            if strict and isinstance(effect, fx.Tick):
                checker.named(key, effect.clock, clocks, "clock")

    for number, challenge in enumerate(settings.challenges):
        for count, trial in enumerate(challenge.trials):
            key: Key = ("challenges", number, "trials", count)
            effects((*key, "price"), trial.price)
            taken = ["attempt", "dare", "withdraw", "failed", "botched"]
            for way in trial.ways:
                effects((*key, "ways"), way.price + way.reward)
                checker.needs((*key, "ways"), way.needs)
                if way.word in taken or not verbs.can_be_a_choice(way.word, checker.grid):
                    checker.complain((*key, "ways"), f"'{way.word}' is taken. Use another word.")
                taken.append(way.word)
    for number, clock in enumerate(settings.clocks):
        if clock.name in clocks[:number]:
            checker.complain(("clocks", number, "name"), "Two clocks have this name. Change one.")
        for count, phase in enumerate(clock.phases):
            effects(key := ("clocks", number, "phases", count), phase.effects)
            if phase.at > clock.segments:
                checker.complain((*key, "at"), f"{clock.name} has only {clock.segments} segments.")
    for number, ending in enumerate(settings.endings):
        for name in ending.below:
            checker.named(("endings", number, "below"), name, clocks, "clock")
        for name in ending.overcome:
            challenges = [challenge.name for challenge in settings.challenges]
            checker.named(("endings", number, "overcome"), name, challenges, "Challenge")


def _check_party(checker: Checker, settings: Settings) -> None:
    if (party := settings.party) is None:
        return
    knacks = checker.rulebook.knacks
    for knack in [*party.knacks, *(knack for member in party.members for knack in member.knacks)]:
        checker.named(("party",), names.find(knack, knacks) or knack, knacks, "knack")
    for name, times in Counter(names.name_key(member.name) for member in party.members).items():
        if times > 1:
            checker.complain(("party", "members"), f"Two are called {name}. Change one.")


def places(settings: Settings) -> list[tuple[Key, str]]:
    """Each place that a clock or an ending names."""
    found: list[tuple[Key, str]] = [
        (("clocks", number, "phases", count, "places"), place)
        for number, clock in enumerate(settings.clocks)
        for count, phase in enumerate(clock.phases)
        for place in phase.places
    ]
    endings = enumerate(settings.endings)
    return found + [(("endings", n, "found"), place) for n, e in endings for place in e.found]


def drop_places(settings: Settings) -> None:
    """Fit the arc of one of our campaigns to a map, or a key, that is not its own."""
    for phase in (phase for clock in settings.clocks for phase in clock.phases):
        phase.places = {}
    settings.endings = [ending for ending in settings.endings if not ending.found]


def drop_overridden(settings: Settings, was_set: Callable[[str], bool]) -> None:
    """Leave out each ending that rests on something which --set has replaced."""
    settings.endings = [
        ending
        for ending in settings.endings
        if not was_set("ending")
        and not (ending.overcome and was_set("challenges"))
        and not (ending.below and was_set("clocks"))
    ]
