"""The commands for one's own work, assignments and machine."""

from pathlib import Path
from typing import Annotated

import typer

from grader.assignment.options import parse_options
from grader.cli import Exit
from grader.cli.app import AssignmentName, OptionSettings, app


@app.command()
def check(
    assignment: AssignmentName,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Your files, or a folder of them.")],
    option: OptionSettings = None,
) -> None:
    """Run the public checks on one person's work."""
    from grader import api
    from grader.assignment.loading import load_assignment
    from grader.cli.output import show
    from grader.reports.terminal import check_lines
    from grader.results import Outcome

    result = api.check(assignment, files, options=parse_options(option))
    show(check_lines(load_assignment(assignment, public_only=True).config, result))
    if any(check.outcome is not Outcome.PASSED for check in result.checks):
        raise typer.Exit(Exit.FOUND_FAILURE)


@app.command()
def lock(
    assignment: AssignmentName,
    samples: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Sample submissions. By default, the assignment's own.")
    ] = None,
) -> None:
    """Draw an assignment's cases, and write cases.lock.jsonl."""
    from grader import api
    from grader.assignment.lockfile import LOCK
    from grader.assignment.registry import find_assignment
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
def doctor() -> None:
    """Check that this machine can mark, and say which sandbox it uses."""
    from grader.cli.output import show
    from grader.doctor import examine

    healthy = True
    for finding in examine():
        show([f"{'ok' if finding.ok else 'PROBLEM':8}{finding.subject}: {finding.text}"])
        healthy &= finding.ok
    if not healthy:
        raise typer.Exit(Exit.WRONG_INPUT)
