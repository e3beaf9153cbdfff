"""The narrator: prose for each event, which knows its setting and remembers what went before."""

from collections.abc import Mapping, MutableMapping, Sequence
from functools import lru_cache
from typing import Any, Final, assert_never

from crawler.base import words
from crawler.base.hexes import COMPASS
from crawler.content.creatures import Creature, Lines
from crawler.content.terms import WEATHERS
from crawler.engine.journey import Journey
from crawler.engine.rules.scenes import beings
from crawler.engine.rules.scenes.encounters import gives_passage
from crawler.engine.rules.travel import ground
from crawler.state import Tale, events
from crawler.state.hours import day_of
from crawler.story import english, wording
from crawler.story.company import Company
from crawler.story.phrasebook import Phrasebook
from crawler.story.recall import Recall

Facts = dict[str, str]
Silent = (
    events.Danger | events.Check | events.Vitality | events.Fatigue | events.Coin | events.Reveal
    | events.Standing | events.Ask | events.Roll | events.Reroll | events.Referee | events.Throw
    | events.Orders
)  # fmt: skip
"""These are told by their captions alone."""

_PARTINGS: Final = ("passed", "slipped", "avoided", "escaped")
_WONDERS: Final = ("Magic Spring", "Magic Fountain", "Obelisk")
_PLAIN_STEPS: Final = ("move", "move.road", "move.again", "move.saddle", "move.enter")
_NO_LINES: Final = Lines()


@lru_cache(maxsize=256)
def _slug(name: str) -> str:
    return name.lower().replace("'", "").replace(" ", "-")


@lru_cache(maxsize=4096)
def _tags(terrain: str, weather: str, time: str, *flags: str | bool) -> frozenset[str]:
    light = ["day"] if time != "night" else []
    sky = ["open"] if terrain != "bleak-forest" else []
    return frozenset([terrain, weather, time, *light, *sky, *(str(flag) for flag in flags if flag)])


def _mid_sentence(name: str) -> str:
    return f"the {name[4:]}" if name.startswith("The ") else name


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


class Narrator:
    def __init__(
        self, journey: Journey, prose: Mapping[str, Sequence[str]], memory: MutableMapping[str, Any]
    ) -> None:
        self.journey, self.memory = journey, memory
        self.phrases = Phrasebook({**prose, **journey.rulebook.prose}, journey.seed, memory)
        self.recall = Recall(journey, memory, self.say)
        self.company = Company(journey, memory, self.say)
        self.is_plain_step = False
        """Whether the last step that was told had nothing new in it."""

    def tell(self, event: events.AnyEvent, terrain: str) -> str:
        """An event's prose, as it happens. Bookkeeping has none."""
        if isinstance(event, Silent):
            return ""
        state, party = self.journey.state, self.journey.party
        self.phrases.tags = _tags(
            self.journey.rulebook.terrains[terrain].kind,
            state.weather,
            english.time_of_day(state.clock),
            "alone" if party.size == 1 else "company",
            "resting" if state.rest or isinstance(event, events.Rest) else "walking",
            party.vitality * 2 <= party.most_vitality and "hurt",
            party.fatigue > 2 and "tired",
            party.hunger > 0 and "hungry",
            state.at in self.journey.atlas.roads and "road",
            terrain,
        )
        say = self.say
        match event:
            case events.Move():
                return self._move(event)
            case events.Still():
                return self._still(event)
            case events.Encounter():
                return self._encounter(event)
            case events.Outcome():
                return self._outcome(event)
            case events.Beat():
                return self._beat(event)
            case events.Tactic():
                return self._tactic(event)
            case events.Member() | events.Growth() | events.Person():
                return self.company.tell(event)
            case events.Clock():
                return event.told
            case events.Chase():
                return self._chase(event)
            case events.Thread():
                return self._thread(event)
            case events.Quest():
                return self._quest(event)
            case events.End():
                return self._end(event)
            case events.Halt() | events.Light() | events.Gone() | events.Task() | events.Trade():
                return say(f"{event.__struct_config__.tag}.{event.what}")
            case events.Begin():
                self.memory["terrain"] = terrain
                opening = self.journey.campaign.settings.opening
                return _joined(opening, self.company.at_the_outset(), say("begin"))
            case events.Dawn(fed):
                return _joined(say("dawn" if fed else "dawn.hungry"), self.recall.at_dawn())
            case events.Nightfall():
                return say("nightfall")
            case events.Weather(weather):
                return (
                    say(f"weather.{weather}")
                    if weather in WEATHERS
                    else say("weather.other", weather=weather)
                )
            case events.Headway(direction):
                return say("move.headway", way=COMPASS[direction])
            case events.Lost(what):
                return say("lost.found") if what == "found" else ""
            case events.Pace(pace):
                return say(f"pace.{pace}")
            case events.Rest(what) if state.at not in self.journey.atlas.walkable:
                return say("rest.afloat") if what in ("rest", "camp") else ""
            case events.Rest(what, _, guarded):
                if what in ("done", "full") and state.scenes:
                    return ""  # what has just come has woken the party already
                return say("rest.unguarded" if what == "rest" and not guarded else f"rest.{what}")
            case events.Special(name):
                if name in _WONDERS[1:]:
                    self.recall.note("wonder", name.lower().removeprefix("magic "))
                return say(f"special.{_slug(name)}") or name
            case events.Boon(name, on):
                return (
                    say(f"wonder.{'kind' if on.get('saves', 0) > 0 else 'ill'}")
                    if name in _WONDERS
                    else ""
                )
            case events.Wilds():
                return say("wilds.uneventful") if event.result == "uneventful" else ""
            case events.Settled(_, note):
                if note:
                    return f"{note}." if note[-1].isalnum() else note
                return "" if self.journey.sheltered else say("settled")
            case events.Deal(what, item, number):
                return say(f"deal.{what}", goods=self._goods(item, number) if number else "")
            case events.Goods(what, item, number):
                return say(f"goods.{what}", goods=self._goods(item, number))
            case events.Condition(name, grade):
                return say(f"condition.{grade or 'lifted'}", condition=name.lower())
            case events.Anchor():
                return say("anchor") if self.journey.campaign.every_days else ""
            case events.Landmark(_, site):
                return say("landmark", site=site)
            case events.Place("rumour" | "work" | "found" | "cleared" as what, name, told):
                return _joined(say(f"place.{what}", name=_mid_sentence(name)), told)
            case events.Place():
                return event.told
            case events.Path(what, direction):
                return say(f"path.{what}", way=COMPASS[direction])
            case events.Ward(what, name):
                return say(f"ward.{what}", name=name)
            case events.Recursion(what):
                told = say(f"recursion.{what}")
                return _joined(told, self.recall.after_recursion()) if what == "remade" else told
            case events.Note(note):
                return note
            case _:
                assert_never(event)

    def say(self, key: str, **facts: str) -> str:
        return self.phrases.say(key, {"party": self.journey.party.name, **facts})

    def closing(self) -> str:
        """Last words for a tale that stops before its journey does."""
        told = self.say("end.open", days=self._days(day_of(self.journey.state.clock - 1)))
        return _joined(self.company.looking_back(), told)

    def _days(self, days: int) -> str:
        return "a day" if days == 1 else f"{words.spelled(days)} days"

    # Time and travel

    def _end(self, event: events.End) -> str:
        facts = {"days": self._days(day_of(self.journey.state.clock))}
        settings = self.journey.campaign.settings
        own = next((each.text for each in settings.endings if each.name == event.name), "")
        if event.what == "death":
            killer = self.journey.rulebook.creatures.get(event.cause)
            many = self.memory.get("foes", 1) > 1
            noun = killer and (killer.plural if many else killer.noun)
            cause = f"the {noun}" if noun else _mid_sentence(event.cause)
            died = self.say("end.death", cause=cause, **facts)
            return _joined(died, own, self.company.looking_back(), self.say("epitaph"))
        site = self._site_here() or "the place"
        told = self.say(f"end.{event.what}", site=site, cause=_mid_sentence(event.cause), **facts)
        return _joined(told, own or settings.ending, self.company.looking_back())

    def _site_here(self) -> str:
        site = ground.site_at(self.journey, self.journey.state.at)
        return (_mid_sentence(site.name) or words.a(str(site))) if site else ""

    def _move(self, event: events.Move) -> str:
        journey, site = self.journey, self._site_here()
        changed = self.memory.get("terrain") != event.terrain
        if changed:
            self.memory["terrain"] = event.terrain
        if not event.direction or event.by in ("ferry", "boat"):
            key = f"move.{event.by}"
        elif journey.state.pursuit:
            key = "move.chased"
        elif site:
            key = "move.haven" if journey.rulebook.terrains[event.terrain].haven else "move.site"
        elif event.by == "ford":
            key = "move.ford"
        elif changed and not journey.rulebook.terrains[event.terrain].barrier:
            key = "move.enter"
        elif event.mode == "saddle":
            key = "move.saddle"
        else:
            key = "move.road" if event.by == "road" else "move.again" if event.again else "move"
        told = self.say(
            key, way=COMPASS[journey.atlas.grid.directions[journey.state.facing]], site=site
        )
        recalled = self.recall.on_the_way()
        self.is_plain_step = key in _PLAIN_STEPS and not recalled
        return _joined(told, recalled)

    def _still(self, event: events.Still) -> str:
        sound = ""
        if event.name == "Distant sound":
            sound = self.phrases.word("sound", {})
            self.recall.note("sound", sound)
        return self.say(f"still.{_slug(event.name)}", sound=sound) or event.name

    # Creatures and scenes

    def _creature(self, name: str, number: int) -> tuple[Creature, Facts]:
        creature = self.journey.rulebook.cast(name, "common")
        they = number > 1 or creature.person
        return creature, {
            "a": words.some(number, creature.noun, creature.plural),
            "the": f"the {creature.plural if number > 1 else creature.noun}",
            "it": "they" if they else "it",
            "its": "their" if they else "its",
            "him": "them" if they else "it",
            "party": self.journey.party.name,
        }

    def _own_line(self, creature: Creature, topic: str, facts: Facts, number: int) -> str:
        lines = getattr(creature.lines or _NO_LINES, topic)
        return self.phrases.tell(f"{creature.name}/{topic}", lines, facts, number > 1)

    def _encounter(self, event: events.Encounter) -> str:
        if event.told and event.mood and event.told[-1].isalnum():  # as in `6 wolves`
            return self.say("encounter.told", row=event.told) or event.told
        if event.told or not event.number:
            return event.told or self.say("herald")
        creature, facts = self._creature(event.name, event.number)
        activity = self.phrases.word(f"purpose.{event.activity}", {}) or event.activity
        facts |= {"activity": activity, "paces": f"{words.spelled(event.paces)} paces"}
        key = {"party": "encounter.surprised", "creature": "encounter.unaware"}
        many = event.number > 1
        seen = self.phrases.say(key.get(event.surprise, "encounter"), facts, many)
        sight = self._own_line(creature, "sight", facts, event.number)
        if then := self.recall.creature(event.name):
            last = self.phrases.say(then[0], facts | {"when": then[1]}, many)
        elif (
            event.surprise != "creature"
            and event.mood
            and not gives_passage(self.journey, creature)
        ):
            last = self.phrases.say(f"mood.{event.mood.lower()}", facts, many)
        else:
            last = ""
        return _joined(seen, sight, last)

    def _outcome(self, event: events.Outcome) -> str:
        if event.name not in self.journey.rulebook.creatures:  # we cannot put it in a sentence
            return self.say(f"plain.{event.what}")
        creature, facts = self._creature(event.name, event.number)
        self.recall.parted(event.name, event.what)
        self.memory["foes"] = event.number
        topic = "parting" if event.what in _PARTINGS else ""
        topic = {"struck": "attack", "talked": "speech"}.get(event.what, topic)
        # Its own lines come first, and then take turns with the common ones.
        lines = getattr(creature.lines or _NO_LINES, topic, ())
        turn = self.memory[f"{event.name}/{topic}/turn"] = (
            self.memory.get(f"{event.name}/{topic}/turn", 0) + 1
        )
        own = lines and (turn <= len(lines) or turn % 3 == 0)
        if own and event.what in ("passed", "struck", "talked"):
            return self._own_line(creature, topic, facts, event.number)
        return self.phrases.say(f"outcome.{event.what}", facts, event.number > 1)

    def _tactic(self, event: events.Tactic) -> str:
        tactic, near = self.journey.rulebook.tactics[event.tactic], event.what == "nearly"
        lines = tactic.failure if event.what == "failed" else tactic.text
        if event.name in self.journey.rulebook.creatures and lines:
            facts = self._creature(event.name, event.number)[1]
            told = self.phrases.tell(f"{event.tactic}/{event.what}", lines, facts, event.number > 1)
        else:
            told = self.say(f"tactic.{'failed' if event.what == 'failed' else 'worked'}")
        return _joined(told, self.say("tactic.nearly") if near else "")

    def _chase(self, event: events.Chase) -> str:
        if event.name not in self.journey.rulebook.creatures:
            return self.say(f"plain.{event.what}")
        _, facts = self._creature(event.name, event.number)
        self.recall.parted(event.name, "escaped")
        return self.phrases.say(f"chase.{event.what}", facts, event.number > 1)

    def _beat(self, event: events.Beat) -> str:
        if not event.stage:
            return event.name
        journey, phrases = self.journey, self.phrases
        script = journey.rulebook.scenes[event.name]
        slots = beings.slots(journey, Tale(event.name, event.stage, event.variant))
        facts = {slot: phrases.fill(words, {}) for slot, words in slots.items()}
        lines = script.stages[event.stage].text
        if event.again and script.chapters:  # once they run out, the later ones come round again
            number = journey.state.met[event.name] - 2
            later = script.chapters[1:] or script.chapters
            lines = [later[(number - 1) % len(later)] if number else script.chapters[0]]
        told = phrases.tell(f"{event.name}/{event.stage}", lines, facts)
        if not event.again:
            return told
        memory = "you crossed paths before"
        if last := journey.state.memories.get(event.name):
            memory = phrases.fill(script.stages[last.stage].memory, beings.slots(journey, last))
        again = phrases.tell(f"{event.name}/again", script.again, facts | {"memory": memory})
        return _joined(told, again)

    def _goods(self, name: str, number: int) -> str:
        if not name:
            return "your finds"
        if (item := self.journey.rulebook.items.get(name)) is None:
            return wording.goods(self.journey.rulebook, name, number)
        return words.some(number, item.name.lower(), item.plural.lower())

    def finds(self, found: Mapping[str, int]) -> str:
        """One sentence for several things that turn up together."""
        goods = [self._goods(name, number) for name, number in found.items()]
        return self.say("goods.found", goods=words.listed(goods))

    def _thread(self, event: events.Thread) -> str:
        if event.type == "vow":
            self.company.note_vow(event)
            return self.say(f"vow.{event.what}", title=event.title)
        if event.what != "opened":
            is_lead = event.type in ("lead", "trail", "rumour") or event.what == "urged"
            return self.say(f"thread.{event.what}") if is_lead or event.what == "false" else ""
        if event.place is None or self.journey.state.threads[-1].is_keyed:
            return ""  # the key's own words have said where
        bearing = english.bearing(self.journey.atlas.grid, self.journey.state.at, event.place)
        return self.say("thread.trail" if event.type == "trail" else "thread.lead", bearing=bearing)

    def _quest(self, event: events.Quest) -> str:
        about = words.a(event.about) if event.what == "hinted" else event.about
        told = self.say(f"quest.{event.what}", name=_mid_sentence(event.name), about=about)
        fragments = self.journey.campaign.challenges[event.name].fragments
        own = (each.text for each in fragments if each.name == event.about)
        return _joined(told, next(own, "") if event.what == "found" else "")
