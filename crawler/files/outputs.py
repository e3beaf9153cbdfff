"""Writing the file that `-o` names: whole or not at all, and never over anybody's work."""

import filecmp
import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from crawler.base.disk import draft_of, home, is_save, reason, replace_database
from crawler.base.errors import Refusal

_DATABASES: Final = (".db", ".sqlite")


class Output:
    """A file to be written. Without `force`, it replaces only an unedited export of ours.

    An export is known by a checksum kept in the saves folder. A map or a database is not
    recorded there, since people build on those: only the very same bytes replace one.
    """

    def __init__(
        self, path: Path, endings: Collection[str], force: bool = False, is_map: bool = False
    ) -> None:
        """Raises Refusal at once, before any work is done, if the file plainly cannot be had."""
        self.path, self.ending, self._force = path, path.suffix.lower(), force
        self._is_map = is_map
        with self._guarded():
            if not path.parent.is_dir():
                raise Refusal(f"Cannot write {path}: there is no folder {path.parent}.")
            if path.is_file() and is_save(path):
                raise Refusal(f"{path} is a save, and stays. Choose another name.")
            if self.ending not in endings:
                mend = f"End its name with {', '.join(endings)}."
                raise Refusal(f"Cannot tell what to write to {path}. {mend}")
            if not is_map:
                self._check()

    @contextmanager
    def drafting(self) -> Iterator[Path]:
        """A draft to write, which takes the file's name only if the block ends well."""
        draft = draft_of(self.path)
        try:
            with self._guarded():
                yield draft
                self._check(draft)
                if self.ending in _DATABASES:
                    replace_database(draft, self.path)
                    return
                draft.replace(self.path)
            with suppress(OSError):  # then replacing it will only take --force
                if not self._is_map:
                    self._record().parent.mkdir(parents=True, exist_ok=True)
                    self._record().write_bytes(self._checksum())
        finally:
            with suppress(OSError):
                draft.unlink()

    def write(self, content: str | bytes) -> None:
        with self.drafting() as draft:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)

    def _check(self, draft: Path | None = None) -> None:
        path = self.path
        if self._force or not path.is_file() or not path.stat().st_size:
            return
        if draft and filecmp.cmp(draft, path, shallow=False):
            return
        with suppress(OSError):
            if self._record().read_bytes() == self._checksum() and not self._is_map:
                return
        what = "is not this map" if self._is_map else "is not an unedited export of ours"
        raise Refusal(f"{path} {what}, and stays. Choose another name, or add --force.")

    def _record(self) -> Path:
        return home() / "exports" / hashlib.sha256(bytes(self.path.resolve())).hexdigest()[:32]

    def _checksum(self) -> bytes:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Refusal(f"Cannot write {self.path}: {reason(error)}.") from None
