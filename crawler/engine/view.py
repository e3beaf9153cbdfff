"""What the party knows. Menus, maps, routes and autopilots get this, and never the world."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from crawler.base import hexes, names
from crawler.base.errors import Malformed
from crawler.base.hexes import STEPS, Cell, Hex
from crawler.content.calendar import Day
from crawler.content.challenges import Fragment
from crawler.content.house import Terrain
from crawler.content.scenes import Choice
from crawler.content.tactics import Tactic
from crawler.content.terms import Skill
from crawler.engine import options
from crawler.engine.journey import Journey, Pool, Step
from crawler.engine.options import Option
from crawler.engine.routes import orders
from crawler.engine.rules.party import belongings, checks, company, growth
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import at_the_table, meetings, quests, tactics, tales
from crawler.engine.rules.travel import ground, rest, steps, tasks
from crawler.state import Meeting, Scene, Tale
from crawler.state.entries import Layout
from crawler.state.hours import day_of
from crawler.state.land import VISITED, Land
from crawler.state.party import Member
from crawler.state.records import Person
from crawler.world.drawn_map import Line, Site
from crawler.world.key import KeyEntry

if TYPE_CHECKING:
    from crawler.world.graph import MapGraph


class View:
    """A journey as the party sees it or, with `referee`, as it truly is.

    It is live: it follows the game from turn to turn. Read it, but never change what it returns.
    """

    def __init__(self, journey: Journey, referee: bool = False) -> None:
        self.is_referee = referee
        self._journey = journey
        self._known = journey.land.known
        self._atlas = journey.atlas
        self.sees_all = referee or not journey.campaign.settings.fog
        self.state = journey.state
        self.party = journey.party
        self.rulebook = journey.rulebook
        self.grid = journey.atlas.grid
        self.goal = journey.campaign.goal
        self.challenge_places = journey.campaign.challenge_places
        self.procedures = journey.procedures
        built_in = " and ".join(name.capitalize() for name in journey.campaign.procedures)
        self.ruleset = (
            built_in or journey.rulebook.travel.title or journey.campaign.settings.procedure
        )
        self.campaign_clocks = journey.campaign.clocks.keys()
        self.almanac = journey.campaign.almanac
        self.kinds_of_weather = journey.campaign.kinds_of_weather
        self.credit = journey.atlas.drawn.credit
        self.preface = journey.atlas.drawn.preface if referee else ""
        self.title = journey.campaign.settings.title
        self._assumed = assumed = journey.house.travel.unknown_terrain
        self.mix = {assumed: 1.0} if assumed else journey.atlas.mix
        """What an unseen hex is likely to be: terrains, with their chances."""
        self.dice = journey.pilot_dice
        """An autopilot's own dice. Rolling them changes nothing else."""

    # The map

    def knows(self, cell: Cell) -> bool:
        return cell in self._known or (self.sees_all and cell in self._atlas.terrain)

    def is_hidden(self, cell: Cell) -> bool:
        """Whether the Referee has put a place back in the fog, so that no record may show it."""
        return cell in self._journey.land.hidden and not self.knows(cell)

    def cells(self) -> Collection[Cell]:
        """Every sub-hex that is out of the fog."""
        return self._atlas.terrain.keys() if self.sees_all else self._known.keys()

    def seen_by_party(self) -> Collection[Cell] | None:
        """For a Referee, what is out of the party's fog. None if that is all that this view has."""
        return (
            self._known.keys() if self.is_referee and self._journey.campaign.settings.fog else None
        )

    def visited(self, cell: Cell) -> bool:
        return self._known.get(cell) == VISITED

    def terrain(self, cell: Cell) -> Terrain | None:
        if not self.knows(cell):
            return None
        if self.is_referee:
            return ground.true_terrain(self._journey, cell)
        return ground.terrain_at(self._journey, cell)

    def terrains(self) -> dict[Cell, str]:
        """The name of each known sub-hex's terrain, in order."""
        land, cells = self._journey.land, sorted(self.cells())
        names = dict(zip(cells, map(self._atlas.terrain.__getitem__, cells), strict=True))
        changed = cells if land.fold else filter(self.knows, [*land.reshaped, *land.mistaken])
        return names | {cell: self.likely_terrain(cell).name for cell in changed}

    def truly(self) -> Cell | None:
        """For a Referee, where the party is, if that is not where it believes."""
        return ground.truly(self._journey) if self.is_referee and self._journey.land.drift else None

    def today(self) -> Day | None:
        """The date, season and moon, if the campaign has a date."""
        return self.almanac.day(day_of(self.state.clock)) if self.almanac else None

    def here(self) -> Terrain:
        return ground.terrain_at(self._journey, self.state.at)

    def main_terrain(self, cell: Cell) -> Terrain | None:
        """That of the hex which holds a cell. It is known once any part of the hex is."""
        centre = self.grid.hex_of(cell)
        mistaken, seen = () if self.is_referee else self._journey.land.mistaken, None
        for offset in self.grid.offsets:
            if centre + offset in mistaken:
                seen = seen or self.terrain(centre + offset)
            elif self.knows(centre + offset):
                return ground.main_terrain(self._journey, centre)
        return seen

    def likely_terrain(self, cell: Cell) -> Terrain:
        """The party's best guess."""
        return (
            self.terrain(cell)
            or self.main_terrain(cell)
            or self.rulebook.terrains[next(iter(self.mix))]
        )

    def guesses(self, cell: Cell) -> list[tuple[Terrain, float]]:
        """What a sub-hex may be, with the chance of each. Land tends to go on as it is, so each
        known hex beside an unseen one counts for as much as the whole map's mix."""
        if seen := self.terrain(cell) or self.main_terrain(cell):
            return [(seen, 1)]
        shares = Counter[str]()
        around = () if self._assumed else self.grid.hexes_around(self.grid.hex_of(cell))
        beside = (main.name for main in map(self.main_terrain, around) if main)
        shares.update(name for name in beside if name in self.rulebook.wild_terrains)
        total = shares.total() + 1
        names = dict.fromkeys([*self.mix, *shares])
        return [
            (self.rulebook.terrains[n], (shares[n] + self.mix.get(n, 0)) / total) for n in names
        ]

    def site(self, cell: Cell) -> Site | None:
        """What stands in a sub-hex. The party knows its goal by name from the start."""
        if self.knows(cell):
            return ground.site_at(self._journey, cell, even_hidden=self.is_referee)
        if cell == self.goal or cell in self.challenge_places:
            site = self._atlas.sites.get(cell)
            return Site("", site.name) if site and site.name else None
        return None

    def sites(self) -> dict[Cell, Site]:
        places = [*self._atlas.sites, *self._journey.land.landmarks]
        return {cell: site for cell in sorted(places) if (site := self.site(cell))}

    def hidden_sites(self) -> list[Cell]:
        """For a Referee, those that the party has yet to find."""
        sites = self._atlas.sites if self.is_referee else {}
        return [cell for cell in sites if ground.is_hidden(self._journey, cell)]

    def key(self) -> list[KeyEntry]:
        """The key's entries or, for the party, as much of each as it has been told."""
        journey = self._journey
        entries = (e for e in self._atlas.key.values() if ground.entry_at(journey, e.at))
        if self.is_referee:
            return list(entries)
        told = (finding.as_known(journey, e) for e in entries if not self.is_hidden(e.at))
        return [entry for entry in told if any(entry.labelled())]

    def is_in_lair(self, creature: str) -> bool:
        return finding.lair_of(self._journey, creature) is not None

    def has_road(self, cell: Cell) -> bool:
        return cell in self._atlas.roads and self.knows(cell)

    def has_river(self, cell: Cell) -> bool:
        return cell in self._atlas.rivers and self.knows(cell)

    def lines(self, once_seen: Collection[Cell] = ()) -> Iterator[tuple[Line, list[Cell]]]:
        """Each stretch of a road, river or other line that is known or was `once_seen`."""
        for line, run in self._atlas.runs:
            if line.hidden and not (self.is_referee or line.mark in self._journey.land.lines_found):
                continue
            if self._journey.land.hidden and any(map(self.is_hidden, run)):
                line = Line(line.kind, [])  # its name would tell what has been hidden
            for known, cells in groupby(run, lambda cell: cell in once_seen or self.knows(cell)):
                if known:
                    yield line, list(cells)

    def shut_paths(self) -> list[tuple[Cell, Cell]]:
        ends = [cell for cell in self._journey.land.shut if self.knows(cell)]
        return [
            (a, a + STEPS[way])
            for a in ends
            for way in range(6)
            if ground.is_shut(self._journey, a, way)
        ]

    def anchors(self) -> list[Cell]:
        """The anchored hexes. The party is told which they are, seen or not."""
        return sorted(self._journey.land.anchors)

    def portals(self) -> list[Cell]:
        return [cell for cell in self._journey.land.portals if self.knows(cell)]

    def at_portal(self) -> bool:
        return self.state.at in self._journey.land.portals

    def is_spent(self, chance: int) -> bool:
        return ground.is_spent(self._journey, chance)

    def as_laid_out(self, layout: Layout) -> "View":
        """The same view, of the land as some recursion left it."""
        now = self._journey
        then = Journey(now.campaign, now.procedures, now.seed, now.state, now.emit)
        then.land = Land(**asdict(layout))
        return View(then, self.is_referee)

    def graph(self) -> "MapGraph":
        """Which sub-hexes touch. It knows the map's frame, and nothing of what lies there."""
        return self._atlas.graph

    @property
    def corners(self) -> tuple[Hex, Hex]:
        return self._atlas.corners

    def in_frame(self, cell: Cell) -> bool:
        """The party knows where the sheet ends, though not where it has holes."""
        return self._atlas.in_frame(cell)

    # Steps

    def is_open(self, way: int) -> bool:
        """Whether the party can step that way now. What would bar it is always in sight."""
        return ground.can_step(self._journey, self.state.at, way)

    def may_enter(self, cell: Cell) -> bool:
        """Whether a cell can be entered, as far as the party knows."""
        if self.knows(cell):
            return ground.is_walkable(self._journey, cell) or ground.is_navigable(
                self._journey, cell
            )
        if cell in self._atlas.terrain:
            return True
        is_seen_hole = self.sees_all or any(map(self.visited, hexes.neighbours(cell)))
        return not is_seen_hole and self.in_frame(cell)

    def is_shut(self, cell: Cell, way: int) -> bool:
        return ground.is_shut(self._journey, cell, way)

    def is_over_a_river(self, cell: Cell, way: int) -> bool:
        """Whether the party knows that a river bars a step."""
        return (
            cell in self._atlas.banks
            and (self.has_river(cell) or self.has_river(cell + STEPS[way]))
            and ground.is_over_a_river(self._journey, cell, way)
        )

    def is_blind(self, cell: Cell, way: int) -> bool:
        """Whether a step is one into the fog like any other: not begun, and along no new path."""
        is_own = cell == self.state.at or cell in self._journey.land.opened
        return not (is_own or self.knows(cell + STEPS[way]))

    def least_minutes(self) -> float:
        return steps.least_minutes(self._journey)

    def step(self, cell: Cell, way: int, guess: Terrain | None = None) -> Step:
        """A step as the party expects it: into the terrain given, or else the likeliest."""
        guess = guess or self.likely_terrain(cell + STEPS[way])
        return steps.plan(self._journey, cell, way, self.knows, guess)

    def pool(self, way: int) -> Pool:
        """The likely pool at the end of a step, if the weather holds. With no such roll, 0 dice."""
        step = self.step(self.state.at, way)
        pools = (procedure.pool(self._journey, step) for procedure in self.procedures)
        return next(filter(None, pools), Pool(0, {}))

    def peril(self, step: Step) -> float:
        """The encounters that a step brings on average, the rarer weighing more."""
        peril = 0.0
        for procedure in self.procedures:
            peril += procedure.peril(self._journey, step)
        return peril

    # Scenes and quests

    def allows(self, meeting: Meeting, word: str) -> bool:
        return meetings.allows(self._journey, meeting, word)

    def check(self, meeting: Meeting, word: str) -> checks.Check | None:
        return meetings.check_for(self._journey, meeting, word)

    def tactics(self, meeting: Meeting) -> list[tuple[Tactic, checks.Check | None]]:
        """Those on offer, each with its check."""
        offered = tactics.offered(self._journey, meeting)
        return [(each, tactics.check_for(self._journey, meeting, each)) for each in offered]

    def check_of(self, choice: Choice) -> checks.Check | None:
        return tales.check_for(self._journey, choice)

    def bonus(self, member: Member, skill: Skill) -> int:
        return checks.bonus_of(self._journey, member, skill)

    def people(self) -> Mapping[str, Person]:
        return self._journey.land.people

    def advances_due(self) -> int:
        return growth.advances_due(self._journey)

    def for_hire(self) -> Member | None:
        return company.candidate(self._journey)

    def can_train(self) -> bool:
        return not growth.why_not_train(self._journey)

    def order(self, subject: str) -> str:
        return orders.of(self._journey, subject)

    def choices(self, tale: Tale) -> list[Choice]:
        return tales.choices(self._journey, tale)

    def offers(self, tale: Tale, choice: Choice) -> bool:
        return tales.allows(self._journey, tale, choice)

    def can_rest(self) -> bool:
        return not rest.why_not_rest(self._journey)

    def can_linger(self) -> bool:
        return not tasks.why_not_linger(self._journey)

    def must_seek(self) -> bool:
        """Whether the journey cannot be won until more Fragments are found."""
        return not self._journey.campaign.ends_at_goal and quests.missing(self._journey) is not None

    def actions(self) -> list[str]:
        """Every action that would be accepted now, as it stands."""
        return [str(option.action) for option in self.options() if not option.lack]

    def options(self) -> list[Option]:
        return options.now(self._journey)

    def would_fit(self) -> dict[str, int]:
        """As much of what lies here as the party can take and still move."""
        return belongings.would_fit(self._journey)

    def name_of(self, scene: Scene) -> str:
        return at_the_table.name_of(scene)

    def is_ready(self, challenge: str) -> bool:
        return quests.is_ready(self._journey, challenge)

    def fragments(self, challenge: str) -> tuple[list[Fragment], int, str]:
        """A Challenge's Fragments found, how many it has, and the next one's type if known."""
        quest = self.state.quests[challenge]
        fragments = self._journey.campaign.challenges[challenge].fragments
        wanted = fragments[quest.found].type if quest.hinted else ""
        return fragments[: quest.found], len(fragments), wanted

    # Names

    def address(self, cell: Cell) -> str:
        return self.grid.address(cell)

    def place(self, text: str) -> Cell:
        """The sub-hex at an address, or of a name that the party knows (or enough of one)."""
        if hexes.is_address(text):
            cell = self.grid.parse(text)
            if not self.in_frame(cell):
                raise self._atlas.off_the_map(text)
            return cell
        places = {t.title: t.place for t in self.state.threads if t.place is not None}
        places |= {site.name: cell for cell, site in self.sites().items() if site.name}
        if self.goal is not None:
            places["goal"] = self.goal
        if not places:
            raise Malformed(f"You know of no place {names.quote(text)}. Give an address: 0304/2")
        partly = [name for name in places if names.name_key(text) in names.name_key(name)]
        return places[partly[0] if len(partly) == 1 else names.match(text, places, "known place")]
