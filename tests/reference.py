"""The parts of the manual that are made from their sources. CRAWLER_RENEW=1 writes them."""

import textwrap

import click

from crawler.cli import main
from crawler.engine.verbs import VERBS
from crawler.files.rulebooks import our_glossary

WHEN = {
    "afoot": "With no scene open",
    "trading": "At a stall or a market",
    "living": "In a scene or out of one",
    "always": "Even after the journey has ended",
}


def table(head, rows):
    cells = [head, ["---"] * len(head), *([c.replace("|", "\\|") for c in row] for row in rows)]
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def options_of(command):
    context = click.Context(command)
    records = (
        param.get_help_record(context)
        for param in command.params
        if isinstance(param, click.Option)
    )
    return [(f"`{usage}`", " ".join(about.split())) for usage, about in records]


def commands():
    every = {name: options_of(command) for name, command in main.commands.items()}
    json = [row for row in every["new"] if "--json" in row[0]]
    groups = {
        "WORLD": [row for row in every["new"] if row not in json],
        "SITUATION": [row for row in every["odds"] if row not in json],
    }
    parts = []
    for name, command in main.commands.items():
        shared = [group for group, rows in groups.items() if set(rows) <= set(every[name])]
        own = [r for r in every[name] if r not in json and not any(r in groups[g] for g in shared)]
        words = command.collect_usage_pieces(click.Context(command))[1:]
        usage = " ".join(["crawler", name, *words, *(f"[{group}]" for group in shared)])
        parts += [f"### {name}\n", f"`{usage}`. {command.help.splitlines()[0]}\n"]
        parts += [table(["Option", "Meaning"], own)] if own else []
    for group, rows in groups.items():
        parts += [f"### {group}\n", table(["Option", "Meaning"], rows)]
    return "\n".join(parts)


def actions():
    return "\n".join(
        table(
            [heading, "Does"],
            [
                (f"`{f'{word} {verb.usage}'.strip()}`", verb.about)
                for word, verb in VERBS.items()
                if verb.when == when
            ],
        )
        for when, heading in WHEN.items()
    )


def glossary():
    entries = sorted(our_glossary().items(), key=lambda entry: entry[0].lower())
    return "\n".join(
        textwrap.fill(f"**{term}.** {entry['text']}", 100) + "\n" for term, entry in entries
    )


PARTS = [("commands", commands), ("commands", actions), ("glossary", glossary)]
