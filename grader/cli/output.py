"""Prints lines and progress."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from rich.console import Console
from rich.text import Text

from grader.reports.text import visible

REDRAW_SECONDS = 0.2
LOG_SECONDS = 2


def show(lines: Iterable[Text | str]) -> None:
    """Print lines as they are. They are never wrapped, so a query can be copied whole."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may be beyond the terminal's encoding.
    text = Text("\n").join(Text(visible(line)) if isinstance(line, str) else line for line in lines)
    Console(soft_wrap=True).print(text)


def show_anew(lines: Iterable[Text | str]) -> None:
    """Print lines in place of what a terminal shows. Elsewhere they follow it."""
    Console().clear()
    show(lines)


@contextmanager
def progress_bar(verb: str) -> Iterator[Callable[[int, int], None]]:
    """A function to report progress to. It draws a bar on a terminal, and logs a line now and then elsewhere."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    # It has no thread of its own to redraw it, because marking forks.
    columns = verb, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(
        *columns, console=console, auto_refresh=False, redirect_stdout=False, redirect_stderr=False
    )
    task, shown_at = bar.add_task(verb), -float("inf")

    def report(done: int, total: int) -> None:
        nonlocal shown_at
        if not total:
            return
        if done < total and monotonic() - shown_at < (REDRAW_SECONDS if console.is_terminal else LOG_SECONDS):
            return
        shown_at = monotonic()
        if console.is_terminal:
            bar.update(task, completed=done, total=total)
            bar.start()
            bar.refresh()
        else:
            with suppress(BrokenPipeError):  # No one is reading, which is no reason to stop.
                print(f"{verb}: {done} of {total}", file=sys.stderr)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
