"""Finds the modules that a Python strategy brings with it, and keeps them apart from others'."""

import ast
import importlib.util
import pkgutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType


class OwnImports:
    """The modules that one strategy has imported from its folder, or from folders that it added.

    They are in `sys.modules` only while it runs, so that two strategies can each have a `helper`.
    """

    def __init__(self, folder: Path) -> None:
        self._folders = [str(folder)]
        self._modules: dict[str, ModuleType] = {}
        beside = {module.name for module in pkgutil.iter_modules(self._folders)}
        self._namesakes = {
            name
            for name in sys.modules.copy()
            if _may_be_own(name) and _top(name) in beside and not _is_in(name, self._folders)
        }
        """The caller's modules that would be taken for the strategy's."""

    @contextmanager
    def in_place(self) -> Iterator[None]:
        names = self._namesakes | self._modules.keys()
        hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.modules.update(self._modules)
        count, path = len(sys.modules), sys.path.copy()
        sys.path[:0] = self._folders
        try:
            yield
        finally:
            if len(sys.path) > len(path) + len(self._folders):
                self._folders += [each for each in sys.path if each not in path + self._folders]
            sys.path[:] = path
            if len(sys.modules) > count:
                new = [name for name in list(sys.modules)[count:] if _is_in(name, self._folders)]
                self._modules |= {name: sys.modules[name] for name in new}
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)


def own_files(main: Path, package: str, folders: Collection[str]) -> set[Path]:
    """Find the files of a strategy that has been loaded from `main`.

    They are those of its `package`, and those that it has imported from `folders`. The import
    statements in them are followed too, since one inside a function has not yet been run.
    """
    loaded = (
        getattr(module, "__file__", None)
        for name, module in sys.modules.copy().items()
        if _top(name) == package or _is_in(name, folders)
    )
    unread, files = [main, *(Path(file) for file in loaded if file)], set[Path]()
    while unread:
        if (file := unread.pop().resolve()) not in files:
            files.add(file)
            unread += _imported_by(file, folders)
    return files


def _imported_by(file: Path, folders: Iterable[str]) -> Iterator[Path]:
    """Yield the files in `folders`, or relative to this one, that its import statements name."""
    with suppress(OSError, SyntaxError, ValueError):  # such as a compiled module
        for node in ast.walk(ast.parse(importlib.util.decode_source(file.read_bytes()))):
            roots = list(map(Path, folders))
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
                roots = list(file.parents[node.level - 1 : node.level]) or roots
            else:
                continue
            for root in roots:
                for name in filter(_may_be_own, names):
                    yield from _files_on_the_way(root, name)


def _files_on_the_way(folder: Path, name: str) -> Iterator[Path]:
    for part in name.split("."):
        yield from filter(Path.is_file, (folder / f"{part}.py", folder / part / "__init__.py"))
        folder /= part


def _is_in(name: str, folders: Collection[str]) -> bool:
    """Say whether a loaded module, or the package that it is part of, lies in one of `folders`."""
    spec = getattr(sys.modules.get(_top(name)), "__spec__", None)
    if spec is None or not _may_be_own(name):
        return False
    places = spec.submodule_search_locations or [spec.origin] * spec.has_location
    own = {Path(folder).resolve() for folder in folders}
    return any(Path(place).parent.resolve() in own for place in places)


def _may_be_own(name: str) -> bool:
    return _top(name) not in sys.stdlib_module_names and not name.startswith(("p2pcards", "__"))


def _top(name: str) -> str:
    return name.partition(".")[0]
