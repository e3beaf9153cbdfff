"""The choices in a meeting with a creature, and quick fights."""

from collections.abc import Callable
from typing import Final, Literal

from crawler.base import hexes
from crawler.content.creatures import Creature
from crawler.content.goods import RATION
from crawler.content.rows import results
from crawler.content.terms import FIERCE, FRIENDLY
from crawler.engine.journey import Journey
from crawler.engine.rules.party import checks, health, pack
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import beings, encounters, pursuit
from crawler.engine.rules.story import people
from crawler.engine.rules.travel import clock, fog
from crawler.state import Drawn, Meeting, Scene, events


def creature_of(journey: Journey, meeting: Meeting) -> Creature:
    return journey.rulebook.cast(meeting.row, meeting.rarity)


def allows(journey: Journey, meeting: Meeting, word: str) -> bool:
    """Whether a choice fits this creature and this moment."""
    fighting = meeting.hits_left > 0
    match word:
        case "pass":
            return not fighting
        case "fight":
            return True
        case "flee":
            return not meeting.calm
        case "avoid":
            return not (fighting or meeting.calm or _is_closing(meeting) or journey.state.rest)
        case "watch":
            return not (
                fighting or meeting.watched or _is_closing(meeting) or journey.state.pursuit
            )
        case "parley":
            return not (fighting or meeting.spoken) and creature_of(journey, meeting).speaks
        case "feed" | "pay" if not (meeting.calm or fighting or meeting.mood == "Deadly"):
            creature = creature_of(journey, meeting)
            if creature.rarity == "rare":  # these are not so cheaply bought
                return False
            if word == "feed":
                rations = journey.party.pack.get(RATION, 0)
                return creature.wants == "food" and rations >= appetite(meeting, creature)
            return creature.wants == "coin" and journey.party.purse >= toll(journey, creature)
    return False


def _is_closing(meeting: Meeting) -> bool:
    """It means harm and has seen the party, so that there is no time to be careful."""
    return meeting.mood in FIERCE and meeting.edge <= 0 and not meeting.calm


def is_in_reach(meeting: Meeting) -> bool:
    """Whether a flight that fails takes a blow as well."""
    return meeting.hits_left > 0 or _is_closing(meeting)


def appetite(meeting: Meeting, creature: Creature) -> int:
    """The rations that buy it off."""
    return 2 if meeting.number > 2 or creature.size in ("large", "huge") else 1


def toll(journey: Journey, creature: Creature) -> int:
    return journey.house.meetings.tolls[creature.rarity]


def edge_for(meeting: Meeting, word: str) -> int:
    """What the meeting adds to a choice's check, apart from anything on the party's sheet."""
    return meeting.edge + checks.MAJOR if word == "avoid" else meeting.edge


def target_of(journey: Journey, meeting: Meeting) -> int:
    """That of its checks. Until it comes to blows, its mood bears on them."""
    target = creature_of(journey, meeting).target
    if meeting.hits_left or not meeting.mood:
        return target
    return target + journey.house.meetings.mood_targets.get(meeting.mood, 0)


def check_for(journey: Journey, meeting: Meeting, word: str) -> checks.Check | None:
    """The check that a choice calls for, if any."""
    target = creature_of(journey, meeting).target
    if word == "fight":
        return checks.check(journey, "might", target, meeting.edge)
    target += journey.house.meetings.mood_targets.get(meeting.mood, 0) if meeting.mood else 0
    if word == "pass" and not meeting.calm:
        return checks.check(journey, "survival", target, meeting.edge)
    if word == "avoid" and meeting.edge <= 0:  # it has seen the party
        return checks.check(journey, "survival", target, edge_for(meeting, word))
    if word == "flee":
        edge = meeting.edge + health.evasion(journey.state)
        return checks.check(journey, "survival", target, edge, save=True)
    if word == "parley" and meeting.mood not in FRIENDLY:
        return checks.check(journey, "guile", target, meeting.edge)
    return None


def if_noticed(journey: Journey, meeting: Meeting) -> Literal["attack", "chase", "delay"]:
    """What comes of failing to slip past, or to go round."""
    if meeting.mood in FIERCE:
        return "attack"
    return "chase" if meeting.mood == "Wary" and not journey.state.rest else "delay"


def _succeeds(journey: Journey, meeting: Meeting, word: str) -> bool:
    check = check_for(journey, meeting, word)
    if check is None:
        return True
    meeting.edge = 0
    return checks.roll(journey, check).success


def _tell(journey: Journey, meeting: Meeting, what: events.Outcomes) -> None:
    if journey.is_told:
        journey.emit(events.Outcome(what, meeting.name, meeting.number))


def close(journey: Journey, meeting: Meeting) -> None:
    """It is over. What has given the party trouble is known to it from now on."""
    journey.state.scenes.remove(meeting)
    if not meeting.calm and meeting.name not in journey.land.known_kinds:
        journey.land.known_kinds[meeting.name] = 1


def end(journey: Journey, meeting: Meeting, what: events.Outcomes) -> None:
    close(journey, meeting)
    _tell(journey, meeting, what)
    if what == "won":
        finding.beaten(journey, meeting.name)


def _strike(journey: Journey, meeting: Meeting) -> None:
    """The creature lands a blow, and from here on it is a fight."""
    creature = creature_of(journey, meeting)
    _come_to_blows(journey, meeting, creature)
    _tell(journey, meeting, "struck")
    assert creature.harm  # the rulebook gives every creature some
    harm = journey.dice.total(creature.harm, "harm") + weight_of_numbers(journey, meeting)
    health.harm(journey, harm, creature.name)


def weight_of_numbers(journey: Journey, meeting: Meeting) -> int:
    """What its fellows add to a creature's blow."""
    return (meeting.number - 1) * journey.house.meetings.harm_each


def _come_to_blows(journey: Journey, meeting: Meeting, creature: Creature) -> None:
    if not meeting.hits_left:
        meeting.hits_left = encounters.hits_to_beat(journey, creature, meeting.number)
        meeting.calm = False
        if meeting.person:
            people.regard(journey, meeting.person, -2, "it came to blows")


def _pass(journey: Journey, meeting: Meeting) -> None:
    if meeting.calm:
        end(journey, meeting, "passed")
    elif _succeeds(journey, meeting, "pass"):
        end(journey, meeting, "slipped")
    else:
        _noticed(journey, meeting)


def go_badly(journey: Journey, meeting: Meeting) -> None:
    """What follows a tactic that fails: in a fight a blow, and otherwise being noticed."""
    _strike(journey, meeting) if meeting.hits_left else _noticed(journey, meeting)


def _noticed(journey: Journey, meeting: Meeting) -> None:
    if (outcome := if_noticed(journey, meeting)) == "attack":
        _strike(journey, meeting)
    elif outcome == "chase":
        _run(journey, meeting)
    else:
        end(journey, meeting, "delayed")
        clock.pass_time(journey, journey.house.meetings.delay_marks)


def is_harmless(scene: Scene) -> bool:
    return isinstance(scene, Meeting) and scene.calm


def _watch(journey: Journey, meeting: Meeting) -> None:
    """Watching gives an edge. What is at peace shows, by its comings and goings, the land."""
    meeting.watched = True
    meeting.edge = max(meeting.edge, 0) + journey.house.meetings.edge
    _tell(journey, meeting, "watched")
    if meeting.calm:
        fog.reveal(journey, hexes.neighbours(journey.state.at))
    clock.pass_time(journey, journey.house.meetings.watch_marks)


def _avoid(journey: Journey, meeting: Meeting) -> None:
    if not _succeeds(journey, meeting, "avoid"):
        _noticed(journey, meeting)
        return
    end(journey, meeting, "avoided")
    clock.pass_time(journey, journey.house.meetings.avoid_marks)


def _parley(journey: Journey, meeting: Meeting) -> None:
    meeting.spoken = True
    if _succeeds(journey, meeting, "parley"):
        talk(journey, meeting)
    elif meeting.mood in FIERCE and not meeting.calm:
        _strike(journey, meeting)
    else:
        _tell(journey, meeting, "rebuffed")


def talk(journey: Journey, meeting: Meeting) -> None:
    creature = creature_of(journey, meeting)
    end(journey, meeting, "talked")
    beings.regard(journey, beings.faction_of(journey, creature), 1)
    people.befriend(journey, creature)
    told = journey.land.intents.get(meeting.name) or journey.tables.draw("Parley", journey.dice)
    journey.land.waiting[:0] = [Drawn(row, "lead") for row in results(told)[:1]]


def _feed(journey: Journey, meeting: Meeting) -> None:
    end(journey, meeting, "fed")
    pack.spend(journey, RATION, appetite(meeting, creature_of(journey, meeting)))


def _pay(journey: Journey, meeting: Meeting) -> None:
    end(journey, meeting, "paid")
    pack.pay(journey, toll(journey, creature_of(journey, meeting)))


def _flee(journey: Journey, meeting: Meeting) -> None:
    in_reach = is_in_reach(meeting)
    if _succeeds(journey, meeting, "flee"):
        end(journey, meeting, "escaped")
        return
    if in_reach:
        _strike(journey, meeting)
    _run(journey, meeting)


def _run(journey: Journey, meeting: Meeting) -> None:
    close(journey, meeting)
    pursuit.begin(journey, meeting.row, meeting.rarity, meeting.number)


def _fight(journey: Journey, meeting: Meeting) -> None:
    """One exchange of blows."""
    creature = creature_of(journey, meeting)
    check = check_for(journey, meeting, "fight")
    assert check
    _come_to_blows(journey, meeting, creature)
    meeting.edge, meeting.exchanges = 0, meeting.exchanges + 1
    made = checks.roll(journey, check)
    hit(journey, meeting) if made.success else _strike(journey, meeting)
    if made.die == 1:
        health.afflict(journey, creature.inflicts)


def hit(journey: Journey, meeting: Meeting, hits: int = 1) -> None:
    creature = creature_of(journey, meeting)
    _come_to_blows(journey, meeting, creature)
    if meeting.hits_left > hits:
        meeting.hits_left -= hits
        _tell(journey, meeting, "hit")
        return
    end(journey, meeting, "won")
    beings.regard(journey, beings.faction_of(journey, creature), -1)
    if creature.spoils:
        pack.loot(journey, creature.spoils)


CHOICES: Final[dict[str, Callable[[Journey, Meeting], None]]] = {
    "pass": _pass,
    "watch": _watch,
    "avoid": _avoid,
    "parley": _parley,
    "feed": _feed,
    "pay": _pay,
    "flee": _flee,
    "fight": _fight,
}
