"""Reading a user's file, and where our own data and the saves live."""

import os
from math import inf
from pathlib import Path
from typing import Final

from crawler.base.errors import Refusal
from crawler.base.names import quote

LARGEST: Final = 20 * 1024 * 1024
APPLICATION_ID: Final = 0x48455843
"""It marks an SQLite file as a save: "HEXC"."""

_ENCODINGS: Final = ["ascii", "utf_8", "utf_16", "cp1252"]
_PACKAGE: Final = Path(__file__).parents[1]
DATA: Final = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""Holds campaigns/, maps/ and tables/: inside a wheel's package, or beside a checkout's."""


def home() -> Path:
    """The folder for saves that go by a name, and for what is remembered between commands."""
    import platformdirs

    return Path(os.environ.get("CRAWLER_HOME") or platformdirs.user_data_dir("hexcrawler", False))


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
    if len(data) > LARGEST:
        raise Refusal(f"{path} is too large: the limit is {LARGEST >> 20} MB a file.")
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    if best is None or "\0" in str(best):
        raise Refusal(f"{path} is not text. Save it as UTF-8.")
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def is_file(path: Path) -> bool:
    """Like Path.is_file, which raises for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def real_path(path: Path) -> Path:
    """The same for every spelling of one file's name."""
    return path.resolve() if is_file(path) else path


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def is_save(path: Path) -> bool:
    # Read by hand, since merely opening another program's database can make SQLite write to it.
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


def replace_database(draft: Path, path: Path) -> None:
    """SQLite would play what an earlier file of the name left beside it into the new one."""
    for ending in ("-journal", "-wal", "-shm"):
        Path(f"{path}{ending}").unlink(missing_ok=True)
    draft.replace(path)


def draft_of(path: Path) -> Path:
    """A name beside a file's, under which to write it until it is whole."""
    return path.with_name(f".{path.name}.{os.getpid()}.draft")
