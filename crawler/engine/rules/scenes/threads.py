"""Threads: errands, debts, favours and leads, and how each comes back."""

from crawler.base.errors import Illegal
from crawler.base.hexes import Cell
from crawler.content.effects import Lead
from crawler.content.scenes import Strand, fill
from crawler.content.terms import ThreadKind
from crawler.engine.journey import Journey
from crawler.engine.rules.party import growth
from crawler.engine.rules.scenes import beings
from crawler.engine.rules.story import own
from crawler.engine.rules.travel import fog, ground
from crawler.state import Drawn, Tale, events
from crawler.state.hours import DAY, day_of
from crawler.state.known import Thread
from crawler.state.records import Job


def begin(
    journey: Journey,
    kind: ThreadKind,
    title: str,
    place: Cell | None,
    days: int = 0,
    tale: Tale | None = None,
    secret: str | None = None,
    job: Job | None = None,
) -> None:
    """Open a thread, which comes due at the dawn after `days` whole days."""
    state = journey.state
    state.threads_opened += 1
    due = (day_of(state.clock) + days) * DAY if days else None
    thread = Thread(state.threads_opened, kind, title, place, due, tale, job)
    state.threads.append(thread)
    if secret is not None:
        journey.land.secrets[thread.number] = secret
    _tell(journey, "opened", thread, "" if secret is None else secret or "a false trail")


def _tell(journey: Journey, what: events.ThreadTurn, thread: Thread, secret: str = "") -> None:
    if journey.is_told:
        due = None if thread.due is None else day_of(thread.due)
        journey.emit(events.Thread(what, thread.kind, thread.title, thread.place, due, secret))


def close(journey: Journey, thread: Thread, what: events.ThreadTurn = "closed") -> None:
    journey.state.threads.remove(thread)
    if thread.number in journey.land.secrets:
        del journey.land.secrets[thread.number]
    _tell(journey, what, thread)


def lead(journey: Journey, effect: Lead, title: str) -> None:
    """Put something real in a nearby sub-hex, or now and then lay a false trail."""
    leads, dice, is_trail = journey.house.leads, journey.world_dice, effect.kind == "trail"
    place = ground.somewhere(
        journey, dice.total(leads.trail_steps if is_trail else leads.steps, "")
    )
    if place is not None:
        is_false = is_trail and dice.die(6, "false trail") <= leads.false_in_six
        secret = "" if is_false else journey.tables.draw(effect.table, dice).partition("\n")[0]
        days = leads.trail_days if is_trail else leads.days
        begin(journey, effect.kind, title, place, days, secret=secret)


def any_lead(journey: Journey) -> None:
    """What the pattern gives when no Fragment is missing."""
    title = journey.tables.draw("Pattern lead", journey.world_dice)
    if concerns := own.concerns(journey, only_own=True):
        title = f"an omen of {journey.world_dice.pick(concerns, 'concern')}"
    lead(journey, Lead(title=""), title)


def open_strand(journey: Journey, tale: Tale, name: str) -> None:
    """Open one of a scene's own threads."""
    strand = journey.rulebook.scenes[tale.script].threads[name]
    if strand.kind == "errand" and errands_full(journey):
        return
    place = None
    if strand.steps:
        place = ground.somewhere(journey, journey.world_dice.total(strand.steps, "distance"))
    title = fill(strand.title, beings.slots(journey, tale))
    begin(journey, strand.kind, title, place, strand.days, Tale(tale.script, name, tale.variant))


def of_scene(journey: Journey, script: str, strand: str = "") -> list[Thread]:
    return [
        thread
        for thread in journey.state.threads
        if thread.tale and thread.tale.script == script and strand in ("", thread.tale.stage)
    ]


def errands_full(journey: Journey) -> bool:
    errands = sum(thread.kind == "errand" and not thread.job for thread in journey.state.threads)
    return errands >= journey.house.leads.most_errands


def urge(journey: Journey, thread: Thread) -> None:
    """A being met again moves its thread on: it shows the place of an errand and gives a day's
    grace, or brings a reckoning a day nearer."""
    if thread.place is not None:
        fog.uncover(journey, [thread.place])
    if thread.due is not None:
        next_dawn = day_of(journey.state.clock) * DAY
        thread.due = max(next_dawn, thread.due + (-DAY if thread.place is None else DAY))
    _tell(journey, "urged", thread)


def _strand(journey: Journey, thread: Thread) -> Strand | None:
    return (
        journey.rulebook.scenes[thread.tale.script].threads[thread.tale.stage]
        if thread.tale
        else None
    )


def _come_back(journey: Journey, thread: Thread, what: events.ThreadTurn, stage: str) -> None:
    close(journey, thread, what)
    if thread.tale and stage:
        journey.land.waiting.append(Tale(thread.tale.script, stage, thread.tale.variant))


def pick_up(journey: Journey) -> bool:
    """Pick up a thread that ends in the party's sub-hex. Returns whether there was one."""
    for thread in journey.state.threads:
        if thread.place != journey.state.at:
            continue
        if strand := _strand(journey, thread):
            _come_back(journey, thread, "reached", strand.on_arrival)
            if thread.kind == "errand":
                growth.earn(journey, "promise")
            return True
        if (secret := journey.land.secrets.get(thread.number)) is not None:
            close(journey, thread, "reached" if secret else "false")
            if secret:
                journey.land.waiting.append(Drawn(secret, "lead"))
            return True
        if thread.kind == "rumour":  # a true one, of a keyed place
            close(journey, thread)
            return True
    return False


def dawn(journey: Journey) -> None:
    now = journey.state.clock
    for thread in [t for t in journey.state.threads if t.due is not None and t.due <= now]:
        if strand := _strand(journey, thread):
            _come_back(journey, thread, "due", strand.on_due)
        else:
            close(journey, thread, "cold")


def favours(journey: Journey) -> dict[int, str]:
    """The threads that can be called in, by number, each with the stage that answers."""
    strands = {thread.number: _strand(journey, thread) for thread in journey.state.threads}
    return {
        number: strand.on_call for number, strand in strands.items() if strand and strand.on_call
    }


def call(journey: Journey, number: int | None) -> Tale:
    """Call in a favour, by default the oldest, and return the scene that answers at once."""
    owed = favours(journey)
    if not owed:
        raise Illegal("Nobody owes you a favour.")
    number = min(owed) if number is None else number
    if number not in owed:
        raise Illegal(f"Thread {number} is no favour. Try: call {min(owed)}")
    thread = next(thread for thread in journey.state.threads if thread.number == number)
    close(journey, thread, "called")
    assert thread.tale  # only a scene's thread can be a favour
    return Tale(thread.tale.script, owed[number], thread.tale.variant)
