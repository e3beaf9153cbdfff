"""Help on each term."""

from crawler.base import names
from crawler.content.rulebook import Rulebook
from crawler.files.rulebooks import our_glossary


def terms(rulebook: Rulebook) -> list[str]:
    """Those that bear on a journey. Some are only Sigil's, and some only for other games."""
    unused = "other" if rulebook.is_sigil else "sigil"
    return [term for term, entry in our_glossary().items() if entry.get("game") != unused]


def explain(term: str, rulebook: Rulebook) -> str:
    """The entry of that name or, failing that, the first that speaks of it."""
    glossary = {name: our_glossary()[name] for name in terms(rulebook)}
    wanted = names.name_key(term)
    named = [name for name in glossary if wanted in names.name_key(name)]
    mentions = [name for name, entry in glossary.items() if wanted in names.name_key(entry["text"])]
    name = next(iter(named + mentions), None) or names.match(term, glossary, "term")
    return f"{name}. {glossary[name]['text']}"
