"""Help on each term."""

from crawler.base import names
from crawler.files.rulebooks import our_glossary


def terms() -> list[str]:
    return list(our_glossary())


def explain(term: str) -> str:
    """The entry of that name or, failing that, the first that speaks of it."""
    glossary, wanted = our_glossary(), names.name_key(term)
    named = [name for name in glossary if wanted in names.name_key(name)]
    mentions = [name for name, entry in glossary.items() if wanted in names.name_key(entry["text"])]
    name = next(iter(named + mentions), None) or names.match(term, glossary, "term")
    return f"{name}. {glossary[name]['text']}"
