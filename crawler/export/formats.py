"""The formats in which a journal or a log can be written. A new one is a line in FORMATS."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Final

from crawler.base.errors import Malformed
from crawler.files.outputs import Output
from crawler.story.document import Document

# A module of this package, and its function from a Document to text, whole or in pieces. They are
# named and not imported, so that a format costs nothing until it is used.
FORMATS: Final = {
    ".md": ("markdown", "write"),
    ".html": ("page", "write"),
    ".csv": ("records", "write_csv"),
    ".json": ("records", "write_json"),
    ".txt": ("plain", "write"),
}
_LONELOG: Final = ("lonelog", "write")


def target(path: Path | None, force: bool, lonelog: bool = False) -> Output | None:
    """The file to write, if any. One that cannot be is refused before any work is done."""
    if path and lonelog and path.suffix.lower() != ".md":
        raise Malformed("Lonelog is a kind of Markdown. Write it to a file that ends in .md.")
    return Output(path, FORMATS, force) if path else None


def write(document: Document, output: Output, lonelog: bool = False) -> None:
    with output.drafting() as draft, draft.open("wb") as file:
        file.writelines(render(document, output.ending, lonelog))


def render(document: Document, ending: str, lonelog: bool = False) -> Iterable[bytes]:
    module, function = _LONELOG if lonelog else FORMATS[ending.lower()]
    written = getattr(import_module(f"crawler.export.{module}"), function)(document)
    return map(str.encode, [written] if isinstance(written, str) else written)
