"""Settling a scene at the table, by the full rules of the player's own game."""

from crawler.base.errors import Illegal
from crawler.engine.actions import Resolve
from crawler.engine.journey import Journey
from crawler.engine.rules.party import company, health, pack
from crawler.engine.rules.places import finding
from crawler.engine.rules.scenes import effects
from crawler.engine.rules.travel import clock
from crawler.state import Market, Meeting, Scene, events


def name_of(scene: Scene) -> str:
    if isinstance(scene, Meeting):
        return scene.name
    if isinstance(scene, Market):
        if scene.keeper == "alchemist":
            return "Master Alchemist" if scene.tier == "major" else "Wandering Alchemist"
        return "Market" if scene.keeper == "settlement" else scene.keeper.capitalize()
    return scene.script


def resolve(journey: Journey, terms: Resolve) -> None:
    """Close the open scene as settled at the table."""
    if not journey.state.scenes:
        raise Illegal("Nothing is open to resolve.")
    if terms.paid > journey.party.purse:
        raise Illegal("That is more than your purse holds.")
    member = company.named(journey.party, terms.on) if terms.on else None
    name = name_of(journey.state.scenes.pop(0))
    journey.emit(events.Settled(name, terms.note))
    health.harm(journey, terms.harm, name, member)
    pack.pay(journey, terms.paid)
    for row in terms.loot:
        pack.gain(journey, row)
    clock.pass_time(journey, terms.marks)
    if terms.lost or journey.sheltered:
        return
    finding.beaten(journey, name)
    if name in journey.campaign.challenges:
        effects.apply(journey, journey.rulebook.scenes[name].stages["won"].effects, name)
