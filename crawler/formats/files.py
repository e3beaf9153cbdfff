"""Files in and out, and where our own data lives."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Final

from crawler.errors import Refusal
from crawler.names import quote

LARGEST: Final = 20 * 1024 * 1024
SQLITE_HEADER: Final = b"SQLite format 3\0"

_ENCODINGS: Final = ["ascii", "utf_8", "utf_16", "cp1252"]
_PACKAGE: Final = Path(__file__).parents[1]
DATA: Final = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""Holds campaigns/, maps/ and tables/: inside a wheel's package, or beside a checkout's."""

sources: Final[set[Path]] = set()
"""The files that have been read. None is ever written over, until this is cleared."""


def read_text(path: Path) -> str:
    """A user's file, however Windows or a spreadsheet saved it."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {reason(error)}. Check the name.") from None
    except ValueError:
        raise Refusal(f"{quote(str(path))} cannot be a file's name. Check it.") from None
    sources.add(path.resolve())
    if len(data) > LARGEST:
        raise Refusal(f"{path} is too large: the limit is {LARGEST >> 20} MB a file.")
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    if best is None or "\0" in str(best):
        raise Refusal(f"{path} is not text. Save it as UTF-8.")
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_file(path: Path) -> bool:
    """Like Path.is_file, which raises for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def real_path(path: Path) -> Path:
    """The same for every spelling of one file's name."""
    return path.resolve() if is_file(path) else path


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def check_target(path: Path) -> None:
    """Refuse to write over a save or a source, or into a folder that is not there."""
    if not path.parent.is_dir():
        raise Refusal(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_file():
        if path.resolve() in sources:
            raise Refusal(
                f"{path} is one of this command's own sources, and stays. Choose another name."
            )
        with path.open("rb") as file:
            if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                raise Refusal(f"{path} is a save or a database, and stays. Choose another name.")


def draft_of(path: Path) -> Path:
    """A name beside a file's, under which to write it until it is whole."""
    return path.with_name(f".{path.name}.{os.getpid()}.draft")


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's name only if the block ends well."""
    draft = draft_of(path)
    try:
        check_target(path)
        yield draft
        draft.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {reason(error)}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file completely, or not at all."""
    with drafting(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def check_ending(path: Path, endings: Collection[str]) -> None:
    """Refuse a file to be written, unless its name says which of some formats it is in."""
    try:
        check_target(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {reason(error)}.") from None
    if path.suffix.lower() not in endings:
        raise Refusal(
            f"Cannot tell what to write to {path}. End its name with {', '.join(endings)}."
        )
