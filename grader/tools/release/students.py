"""The folder that students get, and the same as a template repository."""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import tomli_w

from grader.authoring.config import read_settings
from grader.authoring.imported import IMPORTED, read_suites, record_text
from grader.authoring.loading import SUPPORT, Assignment, load_assignment
from grader.authoring.lockfile import LOCK, Lock, lock_text
from grader.authoring.recording import RECORDING, recording_text
from grader.authoring.registry import CONFIG
from grader.decoding import decode
from grader.errors import InputError
from grader.grading.plan import Plan
from grader.grading.session import RunnerSession
from grader.languages import suffixes
from grader.tools.release.files import Files, engine, read, template, tree, write_files
from grader.tools.release.instructions import readme
from grader.tools.release.requirements import constraints, lending_words, packages, requirement_groups
from grader.tools.release.secrecy import public_code, refuse_solutions

CHECKS = "checks/"
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def student_files(plan: Plan, recording: dict[str, str]) -> Files:
    """Everything that students get of an assignment, which is loaded whole so that its secrets are known."""
    assignment, config, code = plan.assignment, plan.assignment.config, public_code(plan.assignment)
    suites = {role: suite.public() for role, suite in read_suites(assignment.folder).items()}
    if not (assignment.public or suites):
        raise InputError(
            f"{assignment.name} has no public checks, so there is nothing to run. Add public.py."
        )
    data = _public_data(assignment)
    own_data = {name: read(assignment.locate(file)) for name in data if (file := config.data[name].file)}
    support = {name: read(path) for name, path in assignment.support.items()}
    public = {
        **code.own,
        **{f"{SUPPORT}/{name}": content for name, content in support.items()},
        **{f"data/{config.served_name(name)}": content for name, content in own_data.items()},
        CONFIG: _public_settings(assignment, data),
        LOCK: _public_lock(plan),
        RECORDING: recording_text(recording).encode(),
        **({IMPORTED: record_text(suites)} if suites else {}),
    }
    groups = requirement_groups(plan, code.for_checks, code.for_work, code.for_lent)
    names = [file.names for file in config.files.values()]
    about = {
        "files": names,
        "kinds": {
            **suffixes(),
            **{
                Path(name).suffix.lower(): file.language
                for file in config.files.values()
                if file.language
                for name in file.names
            },
        },
        "requirements": groups,
        "packages": packages(groups),
        "lent": dict.fromkeys(lending_words(plan), config.python.lend),
        "python": PYTHON,
    }
    ours = {
        "check.py": template("students/check.py"),
        "README.md": readme(plan, code.for_work | code.for_lent),
        **engine(CHECKS),
        **{f"{CHECKS}assignment/{name}": content for name, content in public.items()},
        # One copy is for the student's own notebook. The checks must import nothing from the student's folder.
        **{prefix + name: content for prefix in ("", CHECKS) for name, content in code.lent.items()},
        f"{CHECKS}release.json": json.dumps(about, indent=1).encode(),
        f"{CHECKS}constraints.txt": constraints(groups).encode(),
    }
    served = {
        config.served_name(name): content for name, content in own_data.items() if config.data[name].served
    }
    theirs = dict(_handout(assignment.folder)) | tree(assignment.folder / "starter") | support | served
    for name in (name for name in theirs if name in ours or name.startswith(CHECKS)):
        raise InputError(f"A release has a {name} of its own. Give the assignment's another name.")
    refuse_solutions(assignment, ours | theirs)
    _try_loading(assignment, public)
    return ours | theirs


def github_files() -> Files:
    """What a template repository has besides."""
    return {
        ".github/workflows/check.yml": template("github/check.yml", python=PYTHON),
        ".gitignore": template("github/gitignore"),
        ".gitattributes": template("github/gitattributes"),
    }


def record(plan: Plan, isolation: str) -> dict[str, str]:
    """The model solution's replies to the public checks that compare with them."""
    public = replace(plan, assignment=replace(plan.assignment, hidden=(), public_only=True))
    comparing = [check for check in public.assignment.public if check.compares]
    for remedy in filter(None, map(public.lacks, comparing)):
        raise InputError(remedy)
    recording: dict[str, str] = {}
    for slot in sorted({public.slots[check] for check in comparing}):
        with closing(RunnerSession(public, slot, public.context(slot, (), isolation))) as session:
            recording |= session.recording()
    return recording


def _public_data(assignment: Assignment) -> list[str]:
    """The data sets that are served, or that a public check names."""
    needed = {name for check in assignment.public for name in check.needs}
    for check in assignment.public:
        if "data" in check.takes and not check.needs:
            raise InputError(f"{check.id} takes `data`. Say with needs=[...] which data sets students get.")
    return [name for name, data in assignment.config.data.items() if data.served or name in needed]


def _public_settings(assignment: Assignment, data: list[str]) -> bytes:
    """Only what the public checks use. Comments, rubrics and an option's help may all hint at answers."""
    settings = read_settings(assignment.folder / CONFIG)

    def only(table: dict[str, Any], *keys: str) -> dict[str, Any]:
        return {key: table[key] for key in keys if key in table}

    public = only(settings, "title", "libraries", "limits", "python") | {
        "files": {
            role: only(file, "names", "language", "driver", "limits")
            for role, file in settings["files"].items()
        },
        "questions": [
            only(question, "id", "title", "marks", "file", "forbid") for question in settings["questions"]
        ],
        "options": {name: option | {"help": ""} for name, option in settings.get("options", {}).items()},
        "data": {
            name: table | ({"file": f"data/{assignment.config.served_name(name)}"} if "file" in table else {})
            for name, table in only(settings.get("data", {}), *data).items()
        },
    }
    return tomli_w.dumps(public).encode()


def _public_lock(plan: Plan) -> bytes:
    """Listed sets are locked too, as the release's `cases.py` has only their names."""
    sets = {
        cases.name: plan.encoded(check, cases)
        for check in plan.assignment.public
        for cases in check.cases
        if not callable(cases.source)
    }
    return lock_text(Lock("", sets)).encode()


def _handout(folder: Path) -> Iterator[tuple[str, bytes]]:
    """The handout, with the pictures that it shows."""
    if (folder / "handout.md").is_file():
        yield "handout.md", (handout := read(folder / "handout.md"))
        for address in re.findall(
            r"""(?:!\[[^\]]*\]\(|<img [^>]*src=")([^:)" ]+)[)" ]""", decode(handout).text
        ):
            if folder not in (path := (folder / unquote(address)).resolve()).parents:
                raise InputError(f"handout.md shows {address}. Move it into the assignment's folder.")
            yield path.relative_to(folder).as_posix(), read(path)


def _try_loading(assignment: Assignment, public: Files) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), public)
        try:
            load_assignment(scratch, public_only=True)
        except InputError as error:
            raise InputError(
                f"The public checks need something that students do not get. {error} "
                f"A file that they read belongs under [data] in {CONFIG}."
            ) from None
