"""Playing with dice that are fixed by name, so that no test leans on the order of house dice."""

from crawler.base import hexes
from crawler.base.dice import parse_faces
from crawler.state import Meeting
from tests.harness import Turn

SKILLS = ("might", "wits", "guile", "anima", "survival", "occultism")
SHEET = {f"party__{skill}": 0 for skill in SKILLS} | {
    "party__rations": 10,
    "party__torches": 6,
    "party__purse": "3sp",
}
HUSH = '\n[tables."Still Watch"]\nrows = ["Distant sound"]\n'
WAYS = ("NE", "E", "SE", "SW", "W", "NW")
MOODS = {
    "Deadly": [1, 1],
    "Hostile": [1, 2],
    "Wary": [2, 3],
    "Uncertain": [3, 4],
    "Avoidant": [4, 5],
    "Favorable": [5, 6],
    "Helpful": [6, 6],
}
# A creature of our own, which takes nobody by surprise and whose mood changes no target.
GRUE = """
[creatures.Grue]
target = 13
harm = "3"
toughness = 2
speaks = true
wants = "food"
inflicts = "Lamed"
[house.meetings]
surprised_on = 0
unaware_from = 7
edge = 2
watch_marks = 1
avoid_marks = 2
mood_targets = { Deadly = 0, Hostile = 0, Wary = 0, Uncertain = 0, Avoidant = 0 }
[tables.Common]
rows = ["Grue"]
"""
QUEST = """
[[challenges]]
name = "The Gate"
fragments = [{ type = "relic", name = "the key" }, { type = "witness", name = "the porter" }]
trials = [
    { text = "It is barred.", label = "Heave", check = { might = 13 }, harm = "3" },
    { text = "It asks a riddle.", label = "Answer", check = { wits = 16 }, harm = "3" },
]
reward = [{ do = "coin", cp = 70 }]
"""
RARE_FACES = {
    "Young Dragon": [1],
    "Greater Demon": [2],
    "Lych": [3],
    "Hag Coven": [4],
    "Elder Elemental": [5],
    "The Wild Hunt": [6, 7],
    "Fae Lord": [8, 9],
    "Bleak Leviathan": [10],
    "Revenant": [11, 12],
    "Wyvern": [13, 14],
    "Forest Giant": [15, 16],
    "Draconic Worm": [17, 18],
    "Wyrd Sister": [19],
    "The Forest Itself": [20],
}


def table(name, *rows):
    """TOML for a table that takes the place of ours."""
    return f'\n[tables."{name}"]\nrows = {list(rows)}\n'


class Play:
    """A Walk in which nothing happens unless a test's faces say so."""

    def __init__(self, walk):
        self.walk = walk

    def __getattr__(self, name):
        return getattr(self.walk, name)

    def do(self, action, faces="", **dice):
        """Play a turn. After `faces`, a keyword fixes a roll: by its name (`Mood`), as `branch`
        for a scene's own die, or by its sides (`d20`). A list is used up, and a number is not.
        Other Danger rolls are Still Watches, and other Wilds rolls are 7."""
        fixed = {key.replace("_", " "): value for key, value in dice.items()}
        fixed = {key: v if isinstance(v, int) else list(v) for key, v in fixed.items()}

        def ask(number, sides, name):
            name = "branch" if name in self.view.rulebook.scenes else name
            given = fixed.get(name) or fixed.get(f"d{sides}")
            if isinstance(given, int):
                return [given] * number
            if given:
                return [given.pop(0) for _ in range(min(number, len(given)))]
            return {"Danger": [2, 1, 1, 1][:number], "Wilds": [3, 4]}.get(name, [])

        entries = self.game.play(action, parse_faces(faces), ask)
        return Turn(entry.as_json() for entry in entries)

    def pace(self, steps, **dice):
        """Go east and west by turns, for so many steps."""
        turns = [self.do(f"move {'EW'[n % 2]}", **dice) for n in range(steps)]
        return Turn(event for turn in turns for event in turn)

    def special(self, pool, *faces, way="E", **dice):
        """Step into a Special Event. `pool` is the pool that the step has."""
        return self.do(f"move {way}", ",".join(map(str, [1] * pool + list(faces))), **dice)

    def rare(self, name, *faces, way="E", **dice):
        """Step into a Rare scene, where the pool is three or four."""
        rolls = {"Danger": [6] * 4, "Rare": RARE_FACES[name][0]}
        return self.do(f"move {way}", **rolls | ({"branch": faces} if faces else {}) | dice)

    def grue(self, mood, way="E", **dice):
        """Step into a Common encounter on the plains by day."""
        return self.do(f"move {way}", "6", Mood=MOODS[mood], **dice)

    def enter(self, cell, **dice):
        """Step into a sub-hex from next door, however far off it is."""
        way = next(w for w in range(6) if self._ground(cell, w))
        self.state.at = cell - hexes.STEPS[way]
        return self.do(f"move {WAYS[way]}", **dice)

    def _ground(self, cell, way):
        return cell - hexes.STEPS[way] in self.journey.atlas.walkable

    def wait_for_scene(self, days=8, **dice):
        """Camp until something comes of its own accord. Returns the last camp."""
        for _ in range(days):
            turn = self.do("camp", **dice)
            if turn.of("beat"):
                return turn
        raise AssertionError("Nothing came.")

    def give(self, item, number=1):
        self.do(f"referee goods {item} {number}")

    def check(self, action):
        """The skill and target that the menu shows for an action."""
        [check] = [option.check for option in self.view.options() if str(option.action) == action]
        return check and (check.skill, check.target)

    def threads(self, kind):
        return [thread for thread in self.state.threads if thread.kind == kind]

    def around(self, address):
        return set(map(self.view.address, hexes.neighbours(self.cell(address))))

    @property
    def fragments(self):
        return self.state.quests["The Gate"].found

    @property
    def pursuer(self):
        return self.state.pursuit and self.state.pursuit.row

    @property
    def choices(self):
        """The open scene's own choices, less any tactics."""
        tactics = {tactic.word for tactic in self.view.rulebook.tactics.values()}
        offered = set(self.actions[: self.actions.index("resolve")])
        return offered - tactics if isinstance(self.state.scenes[0], Meeting) else offered

    @property
    def hexes_revealed(self):
        return {address[:4] for address in self.revealed}
