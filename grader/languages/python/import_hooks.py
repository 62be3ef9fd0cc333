"""Adapts a library as soon as it has been imported, whether by the server or by the student's code."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

Adapter = Callable[[Any], object]


class _Finder:
    def __init__(self) -> None:
        self.adapters: dict[str, list[Adapter]] = {}

    def find_spec(self, name: str, path: Any = None, _target: object = None) -> ModuleSpec | None:
        if name not in self.adapters or not (spec := PathFinder.find_spec(name, path)) or not spec.loader:
            return None
        if "-packages" not in (spec.origin or ""):  # The student's own module, under a library's name.
            return spec
        execute = spec.loader.exec_module

        def execute_and_adapt(module: ModuleType) -> None:
            execute(module)
            for adapt in self.adapters[name]:
                adapt(module)

        setattr(spec.loader, "exec_module", execute_and_adapt)  # noqa: B010
        return spec


_FINDER = _Finder()


def when_imported(name: str, adapt: Adapter) -> None:
    """Call `adapt` with an installed module: now if it is loaded, or else once it is."""
    if name in sys.modules:
        adapt(sys.modules[name])
        return
    _FINDER.adapters.setdefault(name, []).append(adapt)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
