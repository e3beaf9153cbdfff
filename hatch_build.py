"""Compiles the engine with mypyc, for `HATCH_BUILD_HOOKS_ENABLE=1 pip install .`.

It works on a copy, so that no compiled file is left to shadow the checkout's source.
"""

import ast
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SETUP = """
from mypyc.build import mypycify
from setuptools import setup
options = ["--ignore-missing-imports", "--follow-imports=silent", "--no-warn-return-any"]
made = mypycify(options + {modules!r}, opt_level="2", debug_level="0", group_name="crawler.engine")
setup(packages=[], ext_modules=made)
"""


def _has_numeric_default(field: ast.AnnAssign) -> bool:
    """Whether its default may be a number other than 0, or True."""
    if isinstance(field.value, ast.Constant):
        return bool(field.value.value) and not isinstance(field.value.value, str)
    return not isinstance(field.value, ast.Call | None)


def fit_for_msgspec(source: str) -> str:
    """Some source whose dataclasses, once compiled, msgspec can still read from files and saves.

    mypyc erases their annotations, so those are set again. A native number that has not been set
    reads as 0, which msgspec would keep, so one with any other default stays an object.
    """
    lines, after = source.split("\n"), ["import typing"]
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef) and any(
            ast.unparse(decorator).startswith("dataclass") for decorator in node.decorator_list
        ):
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            written = {ast.unparse(each.target): ast.unparse(each.annotation) for each in fields}
            after.append(f"setattr({node.name}, '__annotations__', {written!r})")
            for each in filter(_has_numeric_default, fields):
                lines[each.lineno - 1] = (
                    f"    {ast.unparse(each.target)}: 'typing.Any' = {ast.unparse(each.value)}"
                )
    return "\n".join([*lines, *after, ""])


def compile_modules(root: Path, patterns: list[str], left_out: list[str], work: Path) -> list[Path]:
    """Compile a copy of some modules in `work`, and return the extensions made there."""
    shutil.copytree(root / "crawler", work / "crawler", dirs_exist_ok=True)
    wanted, unwanted = (
        {path for pattern in each for path in work.glob(pattern)} for each in (patterns, left_out)
    )
    modules = sorted(wanted - unwanted)
    for module in modules:
        module.write_text(fit_for_msgspec(module.read_text("utf-8")), "utf-8")
    names = [str(module.relative_to(work)) for module in modules]
    (work / "setup.py").write_text(SETUP.format(modules=names))
    subprocess.run([sys.executable, "setup.py", "-q", "build_ext", "-i"], cwd=work, check=True)
    return [path for path in (work / "crawler").rglob("*") if path.suffix in (".so", ".pyd")]


class Compiler(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._work = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        work, config = Path(self._work.name), self.config
        for path in compile_modules(Path(self.root), config["modules"], config["but"], work):
            build_data["force_include"][str(path)] = path.relative_to(work).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._work.cleanup()
