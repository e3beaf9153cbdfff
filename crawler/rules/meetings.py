"""The choices in a meeting with a creature, and quick fights."""

from collections.abc import Callable
from typing import Final, Literal

from crawler import events, hexes
from crawler.content.creatures import Creature
from crawler.content.goods import RATION
from crawler.content.rows import results
from crawler.rules import beings, checks, clock, encounters, fog, health, pack, pursuit
from crawler.rules.crawl import Crawl
from crawler.rules.encounters import FIERCE, FRIENDLY
from crawler.state import Drawn, Meeting, Scene


def creature_of(crawl: Crawl, meeting: Meeting) -> Creature:
    return crawl.book.cast(meeting.row, meeting.rarity)


def allows(crawl: Crawl, meeting: Meeting, word: str) -> bool:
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
            return not (fighting or meeting.calm or _is_closing(meeting) or crawl.state.rest)
        case "watch":
            return not (fighting or meeting.watched or _is_closing(meeting) or crawl.state.pursuit)
        case "parley":
            return not (fighting or meeting.spoken) and creature_of(crawl, meeting).speaks
        case "feed" | "pay" if not (meeting.calm or fighting or meeting.mood == "Deadly"):
            creature = creature_of(crawl, meeting)
            if creature.rarity == "rare":  # these are not so cheaply bought
                return False
            if word == "feed":
                rations = crawl.party.pack.get(RATION, 0)
                return creature.wants == "food" and rations >= appetite(meeting, creature)
            return creature.wants == "coin" and crawl.party.purse >= toll(crawl, creature)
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


def toll(crawl: Crawl, creature: Creature) -> int:
    return crawl.house.meetings.tolls[creature.rarity]


def edge_for(meeting: Meeting, word: str) -> int:
    """What the meeting adds to a choice's check, apart from anything on the party's sheet."""
    return meeting.edge + checks.MAJOR if word == "avoid" else meeting.edge


def check_for(crawl: Crawl, meeting: Meeting, word: str) -> checks.Check | None:
    """The check that a choice calls for, if any."""
    target = creature_of(crawl, meeting).target
    if word == "fight":
        return checks.check(crawl, "might", target, meeting.edge)
    target += crawl.house.meetings.mood_targets.get(meeting.mood, 0)
    if word == "pass" and not meeting.calm:
        return checks.check(crawl, "survival", target, meeting.edge)
    if word == "avoid" and meeting.edge <= 0:  # it has seen the party
        return checks.check(crawl, "survival", target, edge_for(meeting, word))
    if word == "flee":
        edge = meeting.edge + health.evasion(crawl.state)
        return checks.check(crawl, "survival", target, edge, save=True)
    if word == "parley" and meeting.mood not in FRIENDLY:
        return checks.check(crawl, "guile", target, meeting.edge)
    return None


def if_noticed(crawl: Crawl, meeting: Meeting) -> Literal["attack", "follow", "delay"]:
    """What comes of failing to slip past, or to go round."""
    if meeting.mood in FIERCE:
        return "attack"
    return "follow" if meeting.mood == "Wary" and not crawl.state.rest else "delay"


def _succeeds(crawl: Crawl, meeting: Meeting, word: str) -> bool:
    check = check_for(crawl, meeting, word)
    if check is None:
        return True
    meeting.edge = 0
    return checks.roll(crawl, check).success


def _tell(crawl: Crawl, meeting: Meeting, what: events.Outcomes) -> None:
    crawl.emit(events.Outcome(what, meeting.name, meeting.number))


def end(crawl: Crawl, meeting: Meeting, what: events.Outcomes) -> None:
    crawl.state.scenes.remove(meeting)
    _tell(crawl, meeting, what)


def _strike(crawl: Crawl, meeting: Meeting) -> None:
    """The creature lands a blow, and from here on it is a fight."""
    creature = creature_of(crawl, meeting)
    _come_to_blows(crawl, meeting, creature)
    _tell(crawl, meeting, "struck")
    assert creature.harm  # the rulebook gives every creature some
    harm = crawl.dice.total(creature.harm, "harm") + weight_of_numbers(crawl, meeting)
    health.harm(crawl, harm, creature.name)


def weight_of_numbers(crawl: Crawl, meeting: Meeting) -> int:
    """What its fellows add to a creature's blow."""
    return (meeting.number - 1) * crawl.house.meetings.harm_each


def _come_to_blows(crawl: Crawl, meeting: Meeting, creature: Creature) -> None:
    if not meeting.hits_left:
        meeting.hits_left = encounters.hits_to_beat(crawl, creature, meeting.number)
        meeting.calm = False


def _pass(crawl: Crawl, meeting: Meeting) -> None:
    if meeting.calm:
        end(crawl, meeting, "passed")
    elif _succeeds(crawl, meeting, "pass"):
        end(crawl, meeting, "slipped")
    else:
        _noticed(crawl, meeting)


def _noticed(crawl: Crawl, meeting: Meeting) -> None:
    if (outcome := if_noticed(crawl, meeting)) == "attack":
        _strike(crawl, meeting)
    elif outcome == "follow":
        _run(crawl, meeting)
    else:
        end(crawl, meeting, "delayed")
        clock.pass_time(crawl, crawl.house.meetings.delay_marks)


def is_harmless(scene: Scene) -> bool:
    return isinstance(scene, Meeting) and scene.calm


def _watch(crawl: Crawl, meeting: Meeting) -> None:
    """Watching gives an edge. What is at peace shows, by its comings and goings, the land."""
    meeting.watched = True
    meeting.edge = max(meeting.edge, 0) + crawl.house.meetings.edge
    _tell(crawl, meeting, "watched")
    if meeting.calm:
        fog.reveal(crawl, hexes.neighbours(crawl.state.at))
    clock.pass_time(crawl, crawl.house.meetings.watch_marks)


def _avoid(crawl: Crawl, meeting: Meeting) -> None:
    if not _succeeds(crawl, meeting, "avoid"):
        _noticed(crawl, meeting)
        return
    end(crawl, meeting, "avoided")
    clock.pass_time(crawl, crawl.house.meetings.avoid_marks)


def _parley(crawl: Crawl, meeting: Meeting) -> None:
    meeting.spoken = True
    if _succeeds(crawl, meeting, "parley"):
        end(crawl, meeting, "talked")
        beings.regard(crawl, beings.faction_of(crawl, creature_of(crawl, meeting)), 1)
        talk = crawl.land.intents.get(meeting.name) or crawl.tables.draw("Parley", crawl.dice)
        crawl.agenda += [Drawn(row, "lead") for row in results(talk)[:1]]
    elif meeting.mood in FIERCE and not meeting.calm:
        _strike(crawl, meeting)
    else:
        _tell(crawl, meeting, "rebuffed")


def _feed(crawl: Crawl, meeting: Meeting) -> None:
    end(crawl, meeting, "fed")
    pack.spend(crawl, RATION, appetite(meeting, creature_of(crawl, meeting)))


def _pay(crawl: Crawl, meeting: Meeting) -> None:
    end(crawl, meeting, "paid")
    pack.pay(crawl, toll(crawl, creature_of(crawl, meeting)))


def _flee(crawl: Crawl, meeting: Meeting) -> None:
    in_reach = is_in_reach(meeting)
    if _succeeds(crawl, meeting, "flee"):
        end(crawl, meeting, "escaped")
        return
    if in_reach:
        _strike(crawl, meeting)
    _run(crawl, meeting)


def _run(crawl: Crawl, meeting: Meeting) -> None:
    crawl.state.scenes.remove(meeting)
    pursuit.begin(crawl, meeting.row, meeting.rarity, meeting.number)


def _fight(crawl: Crawl, meeting: Meeting) -> None:
    """One exchange of blows."""
    creature = creature_of(crawl, meeting)
    check = check_for(crawl, meeting, "fight")
    assert check
    _come_to_blows(crawl, meeting, creature)
    meeting.edge = 0
    made = checks.roll(crawl, check)
    if not made.success:
        _strike(crawl, meeting)
    elif meeting.hits_left > 1:
        meeting.hits_left -= 1
        _tell(crawl, meeting, "hit")
    else:
        end(crawl, meeting, "won")
        beings.regard(crawl, beings.faction_of(crawl, creature), -1)
        if creature.spoils:
            pack.loot(crawl, creature.spoils)
    if made.die == 1:
        health.afflict(crawl, creature.inflicts)


CHOICES: Final[dict[str, Callable[[Crawl, Meeting], None]]] = {
    "pass": _pass,
    "watch": _watch,
    "avoid": _avoid,
    "parley": _parley,
    "feed": _feed,
    "pay": _pay,
    "flee": _flee,
    "fight": _fight,
}
