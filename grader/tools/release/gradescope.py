"""The zip that Gradescope builds an autograder from. It holds the answers, and is for staff alone."""

import io
import json
import zipfile
from pathlib import Path

from grader.authoring.deadline import Deadline
from grader.authoring.imports import Sources
from grader.authoring.loading import Assignment
from grader.errors import InputError
from grader.grading.plan import Plan
from grader.reports.gradescope import SETTINGS, unfinished
from grader.tools.release.files import MANIFEST, Files, engine, read, template, tree
from grader.tools.release.requirements import constraints, pinned, requirement_groups
from grader.tools.release.secrecy import refuse_faults
from grader.tools.release.students import PYTHON

ZIP = "autograder.zip"
SCRIPTS = "setup.sh", "run_autograder"
NOT_THE_ASSIGNMENTS = MANIFEST, ZIP, "pyvenv.cfg", "gradebook.sqlite"
"""A folder that holds one of these is a release, a virtual environment or a class's marks."""


def autograder_zip(plan: Plan, deadline: Deadline) -> bytes:
    """The archive. The same assignment and libraries give the same bytes."""
    settings = {"options": plan.options, "deadline": deadline.model_dump(mode="json")}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in sorted((_files(plan) | {SETTINGS: json.dumps(settings).encode()}).items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (0o100755 if name in SCRIPTS else 0o100644) << 16
            opened.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _files(plan: Plan) -> Files:
    assignment, config, sources = plan.assignment, plan.assignment.config, Sources(plan.assignment)
    if plan.data.remedy:
        raise InputError(f"The autograder carries its data sets with it. {plan.data.remedy}")
    code = sources.reach([*sources.own("public", "hidden", "probes"), *config.python.lend])
    refuse_faults(code)
    pointers = [file.solution for file in config.files.values()] + [
        data.file for data in config.data.values()
    ]
    for pointer in (pointer for pointer in pointers if pointer and ":" not in pointer):
        if assignment.folder not in assignment.locate(pointer).resolve().parents:
            raise InputError(f"{pointer} would be left behind. Move it into the assignment's folder.")
    packages = {name.partition(".")[0] for name in code.files} - {sources.package}
    packages |= {pointer.partition(":")[0].partition(".")[0] for pointer in pointers if ":" in pointer}
    groups = requirement_groups(plan, [*code.others, "tzdata"], ())
    pins = sorted({pin for words, group in groups.items() if "--watch" not in words for pin in group})
    files = {
        **engine(""),
        **tree(assignment.folder, "assignment/", lambda path: _is_left_out(assignment, path)),
        **{
            f"data/{data.path}": read(plan.data.found[name])
            for name, data in config.data.items()
            if data.path
        },
        **{
            name: template(f"gradescope/{name}", python=PYTHON, rattler=pinned("py-rattler"))
            for name in (*SCRIPTS, "environment.sh", "install_python.py")
        },
        "requirements.txt": "".join(f"{pin}\n" for pin in pins).encode(),
        "constraints.txt": constraints(groups).encode(),
        "unfinished.json": json.dumps(
            unfinished("The autograder could not start, or ran out of time.")
        ).encode(),
    }
    for package in sorted(packages):
        place = assignment.module_place(package)
        if assignment.folder not in place.parents:
            files |= tree(place, f"{package}/") if place.is_dir() else {place.name: read(place)}
    return files


def _is_left_out(assignment: Assignment, path: Path) -> bool:
    return (
        path == assignment.samples
        or path.name == ZIP
        or any((path / n).exists() for n in NOT_THE_ASSIGNMENTS)
    )
