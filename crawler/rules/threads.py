"""Threads: errands, debts, favours and leads, and how each comes back."""

from crawler import events
from crawler.content.effects import Lead
from crawler.content.scenes import Strand, fill
from crawler.content.terms import ThreadKind
from crawler.errors import Illegal
from crawler.hexes import Cell
from crawler.rules import fog, ground
from crawler.rules.beings import slots
from crawler.rules.crawl import Crawl
from crawler.state import DAY, Drawn, Tale, Thread, day_of


def begin(
    crawl: Crawl,
    kind: ThreadKind,
    title: str,
    place: Cell | None,
    days: int = 0,
    tale: Tale | None = None,
    secret: str | None = None,
) -> None:
    """Open a thread, which comes due at the dawn after `days` whole days."""
    state = crawl.state
    state.threads_opened += 1
    due = (day_of(state.clock) + days) * DAY if days else None
    thread = Thread(state.threads_opened, kind, title, place, due, tale)
    state.threads.append(thread)
    if secret is not None:
        crawl.land.secrets[thread.number] = secret
    _tell(crawl, "opened", thread, "" if secret is None else secret or "a false trail")


def _tell(crawl: Crawl, what: events.ThreadTurn, thread: Thread, secret: str = "") -> None:
    due = None if thread.due is None else day_of(thread.due)
    crawl.emit(events.Thread(what, thread.kind, thread.title, thread.place, due, secret))


def close(crawl: Crawl, thread: Thread, what: events.ThreadTurn = "closed") -> None:
    crawl.state.threads.remove(thread)
    if thread.number in crawl.land.secrets:
        del crawl.land.secrets[thread.number]
    _tell(crawl, what, thread)


def lead(crawl: Crawl, effect: Lead, title: str) -> None:
    """Put something real in a nearby sub-hex, or now and then lay a false trail."""
    leads, dice, is_trail = crawl.house.leads, crawl.world_dice, effect.kind == "trail"
    place = ground.somewhere(crawl, dice.total(leads.trail_steps if is_trail else leads.steps, ""))
    if place is not None:
        is_false = is_trail and dice.die(6, "false trail") <= leads.false_in_six
        secret = "" if is_false else crawl.tables.draw(effect.table, dice).partition("\n")[0]
        days = leads.trail_days if is_trail else leads.days
        begin(crawl, effect.kind, title, place, days, secret=secret)


def any_lead(crawl: Crawl) -> None:
    """What the pattern gives when no Fragment is missing."""
    lead(crawl, Lead(title=""), crawl.tables.draw("Pattern lead", crawl.world_dice))


def open_strand(crawl: Crawl, tale: Tale, name: str) -> None:
    """Open one of a scene's own threads."""
    strand = crawl.book.scenes[tale.script].threads[name]
    if strand.kind == "errand" and errands_full(crawl):
        return
    place = None
    if strand.steps:
        place = ground.somewhere(crawl, crawl.world_dice.total(strand.steps, "distance"))
    title = fill(strand.title, slots(crawl, tale))
    begin(crawl, strand.kind, title, place, strand.days, Tale(tale.script, name, tale.variant))


def of_scene(crawl: Crawl, script: str, strand: str = "") -> list[Thread]:
    return [
        thread
        for thread in crawl.state.threads
        if thread.tale and thread.tale.script == script and strand in ("", thread.tale.stage)
    ]


def errands_full(crawl: Crawl) -> bool:
    errands = sum(thread.kind == "errand" for thread in crawl.state.threads)
    return errands >= crawl.house.leads.most_errands


def urge(crawl: Crawl, thread: Thread) -> None:
    """A being met again moves its thread on: it shows the place of an errand and gives a day's
    grace, or brings a reckoning a day nearer."""
    if thread.place is not None:
        fog.uncover(crawl, [thread.place])
    if thread.due is not None:
        next_dawn = day_of(crawl.state.clock) * DAY
        thread.due = max(next_dawn, thread.due + (-DAY if thread.place is None else DAY))
    _tell(crawl, "urged", thread)


def _strand(crawl: Crawl, thread: Thread) -> Strand | None:
    return crawl.book.scenes[thread.tale.script].threads[thread.tale.stage] if thread.tale else None


def _come_back(crawl: Crawl, thread: Thread, what: events.ThreadTurn, stage: str) -> None:
    close(crawl, thread, what)
    if thread.tale and stage:
        tale = Tale(thread.tale.script, stage, thread.tale.variant)
        # A favour is answered at once, even in the midst of another scene.
        (crawl.agenda if what == "called" else crawl.land.waiting).append(tale)


def pick_up(crawl: Crawl) -> bool:
    """Pick up a thread that ends in the party's sub-hex. Returns whether there was one."""
    for thread in crawl.state.threads:
        if thread.place != crawl.state.at:
            continue
        if strand := _strand(crawl, thread):
            _come_back(crawl, thread, "reached", strand.on_arrival)
            return True
        if (secret := crawl.land.secrets.get(thread.number)) is not None:
            close(crawl, thread, "reached" if secret else "false")
            if secret:
                crawl.land.waiting.append(Drawn(secret, "lead"))
            return True
    return False


def dawn(crawl: Crawl) -> None:
    now = crawl.state.clock
    for thread in [t for t in crawl.state.threads if t.due is not None and t.due <= now]:
        if strand := _strand(crawl, thread):
            _come_back(crawl, thread, "due", strand.on_due)
        else:
            close(crawl, thread, "cold")


def favours(crawl: Crawl) -> dict[int, str]:
    """The threads that can be called in, by number, each with the stage that answers."""
    strands = {thread.number: _strand(crawl, thread) for thread in crawl.state.threads}
    return {
        number: strand.on_call for number, strand in strands.items() if strand and strand.on_call
    }


def call(crawl: Crawl, number: int | None) -> None:
    """Call in a favour: by default, the oldest."""
    owed = favours(crawl)
    if not owed:
        raise Illegal("Nobody owes you a favour.")
    number = min(owed) if number is None else number
    if number not in owed:
        raise Illegal(f"Thread {number} is no favour. Try: call {min(owed)}")
    thread = next(thread for thread in crawl.state.threads if thread.number == number)
    _come_back(crawl, thread, "called", owed[number])
