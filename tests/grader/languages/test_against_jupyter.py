"""The same notebook gives the same `answer` in a real Jupyter kernel and in our runner.

In `jupyter/*.txt`, `=== TITLE` starts a program, `---` its next cell, and `--- NAME` a file that lies beside it.
"""

import re
from contextlib import ExitStack, closing
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest
from jupyter_client.manager import start_new_kernel
from nbformat import v4

from grader.authoring.config import LimitSettings, PythonSettings
from grader.execution.workspace import Workspace
from grader.languages.python.runner import PythonRunner
from grader.languages.runner import Batch, Context
from grader.python import variable

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
ANSWER = Batch(variable("answer"), ("[]",))
PRELOADED = {"science": ["pandas", "matplotlib.pyplot", "sklearn.ensemble"], "pytorch": ["torch"]}
START = """
import os, sys
for name, module in list(sys.modules.items()):
    if {folders!r} in repr(vars(module).get("__spec__")):
        del sys.modules[name]
sys.path_importer_cache.clear()
os.chdir({folder!r})
get_ipython().reset()
"""
REPORT = "__import__('pathlib').Path({!r}).write_text(__import__('runpy').run_path({!r})['dump'](answer))"


def programs(*topics):
    for topic in topics:
        text = Path(__file__).with_name("jupyter").joinpath(f"{topic}.txt").read_text(encoding="utf-8")
        _, *parts = re.split(r"^=== (.*)\n", text, flags=re.MULTILINE)
        for title, body in zip(parts[::2], parts[1::2], strict=True):
            yield pytest.param(topic, title, body, id=title)


def as_notebook(*cells):
    return v4.writes(v4.new_notebook(cells=[v4.new_code_cell(cell.rstrip("\n")) for cell in cells]))


def cells_and_files(body):
    parts = re.split(r"^--- ?(.*)\n", f"---\n{body}", flags=re.MULTILINE)[1:]
    named = list(zip(parts[::2], parts[1::2], strict=True))
    files = {name: as_notebook(text) if name.endswith(".ipynb") else text for name, text in named if name}
    return [text for name, text in named if not name], files


@pytest.fixture(scope="module")
def in_jupyter(tmp_path_factory, make_class):
    """One kernel serves each topic, with a new session and a new folder for each program."""
    folders = tmp_path_factory.mktemp("jupyter")

    @cache
    def kernel(_topic):
        manager, client = start_new_kernel(cwd=folders)
        stack.callback(manager.shutdown_kernel, now=True)
        stack.callback(client.stop_channels)
        return client

    def run(topic, cells, files):
        def execute(code, **options):
            reply = kernel(topic).execute_interactive(
                code, timeout=300, output_hook=id, stop_on_error=False, **options
            )
            return reply["content"].get("evalue")

        folder = make_class(folders, {(name := str(len(list(folders.iterdir())))): files}) / name
        assert execute(START.format(folders=str(folders), folder=str(folder)), silent=True) is None
        errors = [execute(cell.rstrip("\n")) for cell in cells]
        report = REPORT.format(str(folder / ".answer"), str(ROOT / "grader/languages/python/values.py"))
        assert execute(report, silent=True) is None, errors
        return f"value {(folder / '.answer').read_text()}\n"

    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
        yield run


@pytest.fixture(scope="module")
def in_marking():
    @cache
    def runner(*preload):
        context = Context(LimitSettings(), (ROOT / "reference",), "auto", PythonSettings(preload=preload))
        return stack.enter_context(closing(PythonRunner([ANSWER], context)))

    def run(topic, cells, files):
        files = {name: text.encode() for name, text in (files | {"work.ipynb": as_notebook(*cells)}).items()}
        workspace = Workspace("work.ipynb", files, {name: name for name in files})
        result = runner(*PRELOADED.get(topic, ())).run(workspace, [ANSWER])
        return result.replies[ANSWER].text, [message.text for message in result.file.messages]

    with ExitStack() as stack:
        yield run


@pytest.mark.parametrize(
    ("topic", "title", "body"),
    list(programs("language", "magics", "files", "standard_library", "science", "pytorch")),
)
def test_the_answer_is_the_same(in_jupyter, in_marking, topic, title, body):
    if topic == "pytorch" and not find_spec("torch"):
        pytest.skip("PyTorch is not installed")
    real = in_jupyter(topic, *cells_and_files(body))
    ours, errors = in_marking(topic, *cells_and_files(body))
    assert '"opaque"' not in real
    assert (ours, len(errors)) == (real, body.count(" / 0")), errors


@pytest.mark.parametrize(("topic", "title", "body"), list(programs("differences")))
def test_the_manual_lists_each_difference(in_jupyter, in_marking, topic, title, body):
    assert in_marking(topic, *cells_and_files(body))[0] != in_jupyter(topic, *cells_and_files(body))
    assert title in (ROOT / "docs" / "running.md").read_text(encoding="utf-8")
