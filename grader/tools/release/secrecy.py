"""Decides which of an assignment's code students get, and refuses where that would give something away."""

import ast
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.checks import Cases, Check
from grader.authoring.imports import Reach, Sources
from grader.authoring.loading import MARKING_ONLY, SOLUTION, Assignment
from grader.errors import InputError
from grader.grading.preloading import lent_packages
from grader.tools.release.files import Files, read


@dataclass(frozen=True)
class PublicCode:
    """The modules that students get."""

    own: Files
    """Those of the assignment's folder."""
    lent: Files
    for_checks: set[str]
    """The libraries that the checks import."""
    for_work: set[str]
    """Those that the probes do, directly or through the lent modules."""
    for_lent: set[str]
    """Those that the lent modules do."""


def public_code(assignment: Assignment) -> PublicCode:
    """`public.py`, the probes if it uses them, the lent modules, and what those import."""
    sources = Sources(assignment)
    [strategies] = sources.own("cases")
    lent = sources.reach(assignment.config.python.lend, at_once=True)
    uses_probes = any(getattr(check.probe, "kind", "") == "custom" for check in assignment.public)
    checks = sources.reach(sources.own("public"), but=[strategies, *lent.files])
    probes = sources.reach(sources.own("probes") if uses_probes else [], but=lent.files)
    refuse_faults(lent, checks, probes)
    for module, path in lent.files.items():
        if assignment.folder in path.parents and (
            fault := _secret(assignment, module, sources.relative(module, path), own=True)
        ):
            raise _refusal(f"python.lend leads to {path.name}, which {fault}")
    own: Files = {}
    for reach in (checks, probes):
        for module, path in reach.files.items():
            name = sources.relative(module, path)
            if module == strategies:
                own[name] = _public_cases(assignment, module, reach)
            elif module not in lent.files:
                if fault := _secret(assignment, module, name, own=module.startswith(sources.package)):
                    place = reach.places[module]
                    raise _refusal(f"{place} imports {name}, which {fault}" if place else f"{name} {fault}")
                own[name] = read(path)
    lent_files = {sources.relative(module, path): read(path) for module, path in lent.files.items()}
    loaded = lent.others if any(module in lent.files for module in checks.files) else set()
    tops = [module for module in probes.files if module in lent.files]
    probed = sources.reach([*tops, *lent_packages(assignment)], at_once=True).others
    return PublicCode(own, lent_files, checks.others | loaded, probes.others | probed, lent.others)


def refuse_faults(*reached: Reach) -> None:
    """A module that cannot be read might import anything."""
    for fault in (fault for reach in reached for fault in reach.faults):
        raise InputError(fault)


def refuse_solutions(assignment: Assignment, files: Files) -> None:
    """No file may be a model answer, whichever way it came in."""
    for _, path in assignment.model_answers().values():
        model = read(path)
        for name in (name for name, content in files.items() if content == model):
            raise _refusal(
                f"{name} is the model answer. Keep it out of starter/, support/, python.lend and their imports."
            )


def _refusal(fault: str) -> InputError:
    return InputError(f"The release would give away too much: {fault}")


def _secret(assignment: Assignment, module: str, name: str, *, own: bool) -> str:
    if not own:
        return "is not lent. Do without it, or add it to python.lend if students may read it."
    if (
        name == "cases.py"
        or Path(name).stem == "hidden"
        or Path(name).parts[0] in (SOLUTION, MARKING_ONLY, "hidden")
    ):
        return "students must not get. Move what the public checks need to a module of its own."
    replaced = {alias.asname or alias.name for _, alias in _taken_from_cases(assignment.folder / name)}
    held = _held([value for key, value in _values(module).items() if key not in replaced])
    public = _public_sets(assignment)
    for item in held:
        if isinstance(item, Check) and item in assignment.hidden:
            return f"holds the hidden check {item.id}. Move that to hidden.py."
        if isinstance(item, Cases) and item.name not in public:
            return f"holds the cases '{item.name}', which no public check uses. Move them to cases.py."
    return ""


def _values(module: str) -> dict[str, object]:
    """What a module holds, if it has been imported."""
    values = vars(sys.modules[module]) if module in sys.modules else {}
    return {name: value for name, value in values.items() if not name.startswith("__")}


def _held(value: object, depth: int = 4) -> Iterator[object]:
    yield value
    if depth and isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _held(item, depth - 1)


def _taken_from_cases(path: Path) -> Iterator[tuple[int, ast.alias]]:
    for node in ast.walk(ast.parse(read(path))):
        if isinstance(node, ast.ImportFrom) and node.level and node.module == "cases":
            yield from ((node.lineno, alias) for alias in node.names)


def _public_sets(assignment: Assignment) -> set[str]:
    return {cases.name for check in assignment.public for cases in check.cases}


def _public_cases(assignment: Assignment, module: str, reach: Reach) -> bytes:
    """A `cases.py` with only the names of the public sets. A strategy would let students draw the hidden cases."""
    public, values = _public_sets(assignment), _values(module)

    def source(value: object) -> str:
        """How to write a value, or nothing if it holds anything but public sets."""
        if isinstance(value, Cases) and value.name in public and not callable(value.source):
            return f"Cases({value.name!r}, None, {value.count}, {value.option!r})"
        if isinstance(value, dict) and (
            parts := [f"{k!r}: {s}" for k, v in value.items() if (s := source(v))]
        ):
            return f"{{{', '.join(parts)}}}"
        if isinstance(value, list | tuple) and value and all(parts := [*map(source, value)]):
            return f"[{', '.join(parts)}]"
        return ""

    for path in reach.files.values():
        for line, alias in _taken_from_cases(path):
            if alias.name in values and not source(values[alias.name]):
                raise _refusal(
                    f"{path.name}, line {line} imports {alias.name} from cases.py, of which students get only "
                    "the `Cases` that public checks use. Make it one, or move it to another module."
                )
    lines = [f"{name} = {text}" for name, value in values.items() if (text := source(value))]
    return "\n".join(
        ['"""The cases are in cases.lock.jsonl."""\n\nfrom grader import Cases\n', *lines, ""]
    ).encode()
