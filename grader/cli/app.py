"""What the commands share. Each imports what it needs when it runs, so that `--help` is instant."""

from typing import Annotated

import typer

app = typer.Typer(
    help="Mark students' work against an assignment, and tell them what went wrong.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

AssignmentName = Annotated[
    str,
    typer.Argument(metavar="ASSIGNMENT", help="A name from `grader list`, or a folder.", show_default=False),
]
OptionSettings = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set an option of the assignment. May repeat."),
]
