"""The commands for one's own work, assignments and machine."""

import shlex
import time
from contextlib import closing, suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from grader.authoring.options import parse_options
from grader.cli import Exit
from grader.cli.app import AssignmentName, OptionSettings, app


@app.command()
def check(
    assignment: AssignmentName,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Your files, or a folder of them.")],
    watch: Annotated[
        bool, typer.Option("--watch", help="Check again each time that a file is saved.")
    ] = False,
    option: OptionSettings = None,
) -> None:
    """Run the public checks on one person's work."""
    from grader.api import checking
    from grader.api.importing import load_current
    from grader.cli.output import show, show_anew
    from grader.errors import InputError
    from grader.reports.terminal import check_lines
    from grader.results import Outcome

    config, options = load_current(assignment, public_only=True).config, parse_options(option)
    if watch:
        with (
            suppress(KeyboardInterrupt),
            closing(checking.watch(assignment, files, options=options)) as turns,
        ):
            for turn in turns:
                lines = [f"Error: {turn}"] if isinstance(turn, InputError) else check_lines(config, turn)
                show_anew([*lines, f"\nChecked at {time.strftime('%X')}. Save to check again; Ctrl-C stops."])
        return
    result = checking.check(assignment, files, options=options)
    show(check_lines(config, result))
    if any(check.outcome is not Outcome.PASSED and not check.bonus for check in result.checks):
        raise typer.Exit(Exit.FOUND_FAILURE)


@app.command()
def new(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="A new folder for it.", show_default=False)
    ],
    kind: Annotated[
        str, typer.Option(help="What students hand in: prolog, notebook or python.", show_default=False)
    ],
) -> None:
    """Make a small, complete assignment to start from."""
    from grader.api import authoring
    from grader.cli.output import show

    authoring.new(folder, kind)
    name, samples = shlex.quote(str(folder)), shlex.quote(str(folder / "samples"))
    show([f"Made {folder}. Its README.md says what to change. Try it as it stands:"])
    show([f"  grader verify {name}", f"  grader grade {name} {samples}"])


@app.command("import")
def import_tests(
    path: Annotated[
        Path,
        typer.Argument(metavar="PATH", help="A notebook, a test file, or their folder.", show_default=False),
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new folder for it.", show_default=False)],
    solution: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The model answer, if the tests do not hold it.")
    ] = None,
) -> None:
    """Make an assignment of nbgrader, otter, pytest, unittest, doctest or plunit tests."""
    from grader import api
    from grader.cli.output import show
    from grader.reports.text import plural
    from grader.results import add_up, format_marks

    made, name = api.import_tests(path, out, solution), shlex.quote(str(out))
    marks, hidden = add_up(test.marks for test in made.tests), sum(test.hidden for test in made.tests)
    manual = f", and {plural(made.manual_answers, 'manual answer')}" if made.manual_answers else ""
    show(
        [
            f"Made {out} from {made.format}: {plural(len(made.tests), 'test')} ({hidden} hidden), "
            f"worth {format_marks(marks)}{manual}.",
            f"Students hand in: {', '.join(made.files)}",
            *(f"Note: {note}" for note in made.notes),
            f"Next:\n  grader grade {name} SUBMISSIONS\n  grader verify {name} --mutants",
        ]
    )


class Audience(StrEnum):
    STUDENTS = "students"
    GRADESCOPE = "gradescope"
    GITHUB = "github"


NEXT_STEPS = {
    Audience.STUDENTS: "Give students the whole folder. They run `python check.py` in it.",
    Audience.GITHUB: "Push the folder to a new repository, and mark that as a template.",
    Audience.GRADESCOPE: "Upload it under Configure Autograder. It holds the answers: keep it from students.",
}


@app.command()
def release(
    assignment: AssignmentName,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where it goes.", show_default=False)],
    audience: Annotated[Audience, typer.Option("--for", help="Where it will be used.")] = Audience.STUDENTS,
    option: OptionSettings = None,
) -> None:
    """Write a folder for students, a GitHub template, or a Gradescope autograder."""
    from grader.api import authoring
    from grader.cli.output import show

    show(
        [
            f"Wrote {authoring.release(assignment, out, audience.value, options=parse_options(option))}",
            NEXT_STEPS[audience],
        ]
    )


@app.command()
def lock(
    assignment: AssignmentName,
    samples: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Sample submissions. By default, the assignment's own.")
    ] = None,
) -> None:
    """Draw an assignment's cases, and write cases.lock.jsonl."""
    from grader import api
    from grader.authoring.lockfile import LOCK
    from grader.authoring.registry import find_assignment
    from grader.cli.output import progress_bar, show
    from grader.reports.text import plural

    with progress_bar("Locking") as progress:
        sets = api.lock(assignment, samples, progress=progress).cases
    show(f"{len(cases):6}  {name}" for name, cases in sets.items())
    show([f"Locked {plural(sum(map(len, sets.values())), 'case')} in {find_assignment(assignment) / LOCK}"])


@app.command("list")
def list_assignments() -> None:
    """List the installed assignments and their options."""
    from grader import api
    from grader.cli.output import show
    from grader.results import format_marks

    for name, config in api.assignments().items():
        files = ", ".join(" or ".join(file.names) for file in config.files.values())
        show([f"{name}: {config.title}", f"  {format_marks(config.marks)} marks. Files: {files}"])
        for option, settings in config.options.items():
            default = (
                str(settings.default).lower() if isinstance(settings.default, bool) else settings.default
            )
            show([f"  --option {option}=... (default {default}): {settings.help}"])


@app.command()
def doctor(
    assignments: Annotated[
        list[str] | None, typer.Argument(metavar="[ASSIGNMENT]...", help="By default, the installed ones.")
    ] = None,
) -> None:
    """Check that this machine can mark, and say which sandbox it uses."""
    from grader.cli.output import show
    from grader.doctor import examine

    healthy = True
    for finding in examine(assignments or ()):
        show([f"{'ok' if finding.ok else 'PROBLEM':8}{finding.subject}: {finding.text}"])
        healthy &= finding.ok
    if not healthy:
        raise typer.Exit(Exit.WRONG_INPUT)
