"""The grader's side of the PDF runner."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from grader.errors import GraderFault
from grader.execution.sandbox.client import REPLY, Sandbox, Settings
from grader.execution.workspace import Workspace
from grader.languages.pdf.probe import Page, document
from grader.languages.runner import Batch, Context, Replies, RunResult, Unreadable
from grader.results import FileResult

FEWEST_CHARACTERS = 40
"""A document with no more than this, apart from its headers and footers, is taken for a scan."""

PROBLEMS = {
    "encrypted": "is encrypted, so its text cannot be read. Save it again without a password.",
    "long": "is too long to be read here. A person must read it.",
    "broken": "is damaged or is no PDF, so its text cannot be read. Export it as a PDF again.",
    "scanned": "holds no text, as a scan does, so a person must read it.",
}


def versions(context: Context) -> Mapping[str, str]:
    """The libraries that the evidence depends on."""
    return {"pypdfium2": version("pypdfium2")}


class PdfRunner:
    """See `grader.languages.runner.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        limits = context.limits.sandbox(context.limits.statement_seconds)
        self._sandbox = Sandbox(
            Settings(
                "grader.languages.pdf.runtime", limits, hidden=context.hidden, isolation=context.isolation
            )
        )
        self._sandbox.start()

    def close(self) -> None:
        self._sandbox.close()

    def run(self, workspace: Workspace, batches: Sequence[Batch], time_factor: float = 1) -> RunResult:
        name = workspace.name
        alone = Workspace(name, {name: workspace.files[workspace.main]})
        reply = self._sandbox.run(alone, {"reply": REPLY, "file": name}).reply.decode(errors="replace")
        started, line, *_ = *reply.splitlines(), "", ""
        if started != "started":
            raise GraderFault("the sandbox did not start")
        pages = document().read(line)
        if sum(map(_body_size, pages)) <= FEWEST_CHARACTERS:
            raise Unreadable(
                f"{name} {PROBLEMS['scanned'] if pages else PROBLEMS.get(line, PROBLEMS['broken'])}"
            )
        return RunResult(
            FileResult(name), {batch: Replies(f"{line}\n" * len(batch.cases)) for batch in batches}
        )


def _body_size(page: Page) -> int:
    text, top, bottom = (len("".join(part.split())) for part in (page.text, page.top, page.bottom))
    return text - min(top + bottom, 100)
