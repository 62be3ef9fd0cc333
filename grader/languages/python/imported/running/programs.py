"""The sandbox starts no processes. A test that starts Python on the student's program gets it run in this one.

The program runs to its end when its output is first asked for, on all the input that it has been given by then.
"""

import io
import os
import re
import runpy
import shlex
import subprocess
import sys
import traceback
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, Self

from grader.execution.sandbox.policy import WORK_FOLDER

PYTHON = re.compile(r"python[\d.]*(\.exe)?")
SHELL_SYNTAX = re.compile(r"[|&;<>$`*]")


class PythonProcess:
    """In place of `subprocess.Popen`."""

    def __class_getitem__(cls, _: object) -> type[Self]:
        return cls

    def __init__(self, args: Any, **options: Any) -> None:
        words = shlex.split(args) if isinstance(args, str) else [os.fspath(word) for word in args]
        is_plain = not (options.get("shell") and SHELL_SYNTAX.search(str(args)))
        if not (is_plain and PYTHON.fullmatch(Path(words[0]).name) and words[1:]):
            raise PermissionError(f"only Python can be started in marking, and not `{' '.join(words)[:100]}`")
        self.args, self._options, self.pid = args, options, 0
        self._words = words[
            next((n for n, w in enumerate(words) if n and not re.fullmatch("-[uBEIsS]+", w)), 1) :
        ]
        self._is_text = any(map(options.get, ["text", "encoding", "errors", "universal_newlines"]))
        self.returncode: int | None = None
        self._input: Any = _KeptText() if self._is_text else _KeptBytes()
        self.stdin = self._input if options.get("stdin") == subprocess.PIPE else None
        self._outputs: dict[str, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Nothing is left running."""

    @property
    def stdout(self) -> Any:
        self.wait()
        return self._outputs.get("stdout")

    @property
    def stderr(self) -> Any:
        self.wait()
        return self._outputs.get("stderr")

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        if input:
            self._input.write(input)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def wait(self, timeout: object = None) -> int:
        if self.returncode is None:
            source = self._options.get("stdin")
            given = source.read() if hasattr(source, "read") else self._input.getvalue()  # type: ignore[union-attr]
            out = _stream(b"")
            err = out if self._options.get("stderr") == subprocess.STDOUT else _stream(b"")
            self.returncode = -1
            with redirect_stdout(out), redirect_stderr(err), chdir(self._options.get("cwd") or "."):
                self.returncode = _run(self._words, _stream(given), self._options.get("env") or {})
            self._deliver("stdout", out)
            self._deliver("stderr", err)
        return self.returncode

    poll = wait

    def terminate(self) -> None:
        self.returncode = -15 if self.returncode is None else self.returncode

    kill = terminate

    def _deliver(self, name: str, stream: Any) -> None:
        data, target = stream.buffer.getvalue(), self._options.get(name)
        if target == subprocess.PIPE:
            self._outputs[name] = (
                io.StringIO(data.decode(errors="replace")) if self._is_text else io.BytesIO(data)
            )
        elif hasattr(target, "fileno"):
            os.write(target.fileno(), data)  # type: ignore[union-attr]


class _KeptText(io.StringIO):
    def close(self) -> None:
        """What was written is still to be read."""


class _KeptBytes(io.BytesIO):
    def close(self) -> None:
        """What was written is still to be read."""


def _stream(content: str | bytes) -> Any:
    data = content.encode() if isinstance(content, str) else content
    return io.TextIOWrapper(_KeptBytes(data), "utf-8", write_through=True)


def _run(words: list[str], stdin: Any, environment: Mapping[str, str]) -> int:
    """The program gets fresh copies of the workspace's modules, as a new process would."""
    saved = sys.stdin, sys.argv, sys.path[:], dict(os.environ), _take_own_modules()
    sys.stdin, sys.argv = stdin, words[1:] if words[0] in ("-m", "-c") else words
    sys.path.insert(0, str(Path(words[0]).absolute().parent))
    os.environ.update(environment)
    try:
        if words[0] == "-c":
            exec(words[1], {"__name__": "__main__"})
        else:
            (runpy.run_module if words[0] == "-m" else runpy.run_path)(sys.argv[0], run_name="__main__")
    except SystemExit as end:
        if not isinstance(end.code, int | None):
            print(end.code, file=sys.stderr)
            return 1
        return end.code or 0
    except Exception:
        traceback.print_exc()
        return 1
    finally:
        _take_own_modules()
        os.environ.clear()
        sys.stdin, sys.argv, sys.path[:] = saved[:3]
        os.environ.update(saved[3])
        sys.modules.update(saved[4])
    return 0


def _take_own_modules() -> dict[str, Any]:
    files = {
        name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())
    }
    return {name: sys.modules.pop(name) for name, file in files.items() if WORK_FOLDER in str(file)}
