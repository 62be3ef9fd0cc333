"""Describes a machine's software, so that a worker which might mark otherwise than the client is refused."""

import platform
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from grader.authoring.imports import Sources
from grader.authoring.loading import Assignment
from grader.fingerprints import contents, digest, files_in, installed, is_library, places

Versions = Mapping[str, str]

HARMLESS = {"pip", "dask-jobqueue"}
"""What only the client may have need of."""
CODE = "the code of "
MOST_DIFFERENCES = 5


def own_packages(assignment: Assignment) -> list[str]:
    """The packages in use whose code may change while their version does not: the grader's, and the course's."""
    config = assignment.config
    pointers = [file.solution for file in config.files.values()] + [
        data.file for data in config.data.values()
    ]
    sources = Sources(assignment, with_packages=False)
    used = {
        *sources.reach(sources.own("public", "hidden", "probes")).others,
        *config.python.lend,
        *config.python.preload,
    }
    used |= {pointer.rpartition(":")[0] for pointer in pointers}
    names = {name.partition(".")[0] for name in used} - sys.stdlib_module_names - {""}
    secrets = assignment.secrets()
    return sorted(
        {"grader"}
        | {name for name in names for path in places(name) if path in secrets or not is_library(path)}
    )


def describe_software(packages: Iterable[str]) -> Versions:
    """Python, every installed library, and the code of some packages. Students may import any library."""
    libraries = (name.removesuffix(".dist-info").rpartition("-") for name in installed())
    versions = {name.lower().replace("_", "-"): version for name, _, version in libraries}
    return {
        "Python": platform.python_version(),
        "the processor": platform.machine(),
        **{name: version for name, version in versions.items() if name not in HARMLESS},
        **{CODE + name: _code(found) for name in packages if (found := places(name))},
    }


def differences(clients: Versions, workers: Versions) -> str:
    """How a worker differs from the client, in words. It is empty if they agree."""
    found = list(_differences(clients, workers))
    more = len(found) - MOST_DIFFERENCES
    return "; ".join(found[:MOST_DIFFERENCES]) + (f"; and {more} more" if more > 0 else "")


def _differences(clients: Versions, workers: Versions) -> Iterator[str]:
    for name in {**clients, **workers}:
        if name not in workers:
            yield f"it lacks {name}"
        elif name not in clients:
            yield f"it has {name}, which the client lacks"
        elif (its := workers[name]) != clients[name]:
            yield f"{name} differs" if name.startswith(CODE) else f"{name} is {its}, not {clients[name]}"


def _code(tops: Iterable[Path]) -> str:
    return digest(contents(file for top in tops for file in files_in(top, set())))
