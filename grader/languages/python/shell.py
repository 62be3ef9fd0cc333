"""An IPython shell that runs no commands, and keeps a bounded record of what cells show."""

import base64
import io
import re
import site
import sys
from functools import partial, wraps
from tempfile import TemporaryDirectory
from typing import Any

from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import import_pylab
from IPython.utils.text import SList
from traitlets.config import Config

from grader.languages.python.reply import Reply
from grader.languages.python.values import without_addresses

CELL_CHARACTERS = 5000
CELL_DISPLAYS = 20
ALL_BYTES = 6_000_000
FIGURE_PIXELS = 1200
MEDIA = "image/png", "image/jpeg", "image/svg+xml", "text/html", "text/plain"

COMMAND_MAGICS = "pip", "conda", "mamba", "micromamba", "uv"
IGNORED_MAGICS = (
    "matplotlib",
    "load_ext",
    "reload_ext",
    "autoreload",
    "config",
    "debug",
    "pdb",
)
REPEATS = re.compile(r"(?<!\S)-[nr] ?\d+")
COMMAND_CELLS = "bash", "sh", "script", "cmd", "perl", "ruby", "python", "python3", "pypy"


class Screen(io.TextIOBase):
    """Stands in for `stdout` and `stderr`, and for a notebook's display."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.reply: Reply | None = None
        self._room, self._suspicion = ALL_BYTES, ""
        self.begin(0)

    def begin(self, cell: int) -> None:
        """What follows belongs to this cell."""
        self._cell, self._text, self._characters, self._displays = cell, list[str](), 0, 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """A student who closes `sys.stdout` loses nothing."""

    def reconfigure(self, **_: object) -> None:
        """Scripts ask for UTF-8 in this way."""

    def write(self, text: str) -> int:
        if self._characters <= CELL_CHARACTERS:
            self._text.append(text[: CELL_CHARACTERS - self._characters])
            self._characters += len(text)
            if self._characters > CELL_CHARACTERS:
                self._text.append("\n(More was printed, and is not shown.)\n")
        return len(text)

    @property
    def is_full(self) -> bool:
        return self.reply is None or self._room < 0 or self._displays >= CELL_DISPLAYS

    def show(self, kind: str = "", data: str = "") -> None:
        """Record what has been printed, and then this, if it is given."""
        printed, self._text = "".join(self._text), []
        self._displays += bool(kind)
        for its_kind, content in ("text", without_addresses(printed)), (kind, data):
            self._room -= len(content)
            if (
                self.reply
                and content
                and self._room >= 0
                and (self._displays <= CELL_DISPLAYS or its_kind == "error")
            ):
                self.reply.remark("output", self._cell, its_kind, content)

    def note(self, text: str) -> None:
        """A remark about the file that costs nothing."""
        if self.reply and self._room >= 0:
            self._room -= 10_000
            self.reply.remark("note", text)

    def suspect(self, cause: str) -> None:
        """The running statement or call raises no error, but may go otherwise on the student's machine."""
        self._suspicion = self._suspicion or cause

    def take_suspicion(self) -> str:
        """The first cause that was given since the last call."""
        cause, self._suspicion = self._suspicion, ""
        return cause

    def show_figures(self, *_: object, **__: object) -> None:
        """Record and close Matplotlib's open figures, as a notebook does."""
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
            pyplot.close("all")
            for figure in figures:
                if not self.is_full:
                    picture = io.BytesIO()
                    dpi = min(80, FIGURE_PIXELS / max(figure.get_size_inches()))
                    figure.savefig(picture, format="png", dpi=dpi, bbox_inches="tight")
                    self.show("image/png", base64.b64encode(picture.getvalue()).decode())


SCREEN = Screen()


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, *_: Any, **__: Any) -> None:
        media = next((media for media in MEDIA if media in data), "")
        content = data.get(media, "")
        if media == "text/html" and len(content) < 100_000:
            SCREEN.show("html", content)
        elif media.startswith("image/"):
            raw = content.encode() if media == "image/svg+xml" else content
            SCREEN.show(media, raw if isinstance(raw, str) else base64.b64encode(raw).decode())
        else:
            SCREEN.show("text", without_addresses(data.get("text/plain", "")[:CELL_CHARACTERS]))

    def clear_output(self, wait: bool = False) -> None:
        """What was shown stays in the record."""


class Shell(InteractiveShell):
    """The shell that `get_ipython()` returns."""

    _swallowed: BaseException | None = None

    def showtraceback(self, *_: object, **__: object) -> None:
        """`%run` shows a script's error and goes on. It is kept, to be reported as that statement's."""
        self._swallowed = sys.exception()

    def take_swallowed(self) -> BaseException | None:
        """The error that was shown since the last call, if one was."""
        error, self._swallowed = self._swallowed, None
        return error

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no window to open."""

    def ask_exit(self) -> None:
        raise SystemExit

    def system(self, cmd: str) -> None:
        _skip(f"!{cmd}")

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        _skip(f"!{cmd}")
        SCREEN.suspect(f"needs the output of a shell command, `!{' '.join(cmd.split())[:100]}`")
        return SList()

    def init_virtualenv(self) -> None:
        """The libraries are the grader's own."""


def _skip(command: str, *arguments: str) -> None:
    shown = " ".join([command, *arguments[:1]]).strip()[:100]
    SCREEN.note(f"`{shown}` was skipped: shell commands are not run in marking.")


def make_shell() -> Shell:
    """The one shell of this process."""
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"colors": "nocolor"}})
    with TemporaryDirectory(dir=".") as profile:  # IPython insists on writing one.
        shell: Shell = Shell.instance(config=config, display_pub_class=_Publisher, ipython_dir=profile)
    shell.db = {}
    del shell.user_ns["open"]  # IPython's own would not find the served data.
    magics = shell.magics_manager.magics
    magics["line"] |= {name: partial(_skip, f"%{name}") for name in COMMAND_MAGICS}
    magics["cell"] |= {name: partial(_skip, f"%%{name}") for name in COMMAND_CELLS}
    for kind in magics.values():
        kind |= dict.fromkeys(IGNORED_MAGICS, lambda *_: None)
    timeit = shell.find_line_magic("timeit")
    magics["line"]["timeit"] = magics["cell"]["timeit"] = wraps(timeit)(
        lambda line, *cell, **options: timeit(f"-n1 -r1 {REPEATS.sub('', line)}", *cell, **options)
    )
    magics["line"]["pylab"] = lambda _: import_pylab(shell.user_ns)
    site.sethelper()  # The server starts without `site`.
    return shell
