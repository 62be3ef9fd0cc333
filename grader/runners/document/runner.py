"""The grader's side of the document runner."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from grader.errors import GraderFault
from grader.results import FileResult
from grader.runners.base import Batch, Context, Replies, Run, Unreadable
from grader.runners.document.probe import Page, document
from grader.sandbox.client import REPLY, Sandbox, Settings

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


class DocumentRunner:
    """See `grader.runners.base.Runner`."""

    def __init__(self, batches: Sequence[Batch], context: Context) -> None:
        limits = context.limits.sandbox(context.limits.statement_seconds)
        self._sandbox = Sandbox(
            Settings(
                "grader.runners.document.runtime", limits, hidden=context.hidden, isolation=context.isolation
            )
        )
        self._sandbox.start()

    def close(self) -> None:
        self._sandbox.close()

    def run(self, name: str, data: bytes, batches: Sequence[Batch]) -> Run:
        reply = self._sandbox.run({name: data}, {"reply": REPLY, "file": name}).reply.decode(errors="replace")
        started, line, *_ = *reply.splitlines(), "", ""
        if started != "started":
            raise GraderFault("the sandbox did not start")
        pages = document().read(line)
        if sum(map(_body_size, pages)) <= FEWEST_CHARACTERS:
            raise Unreadable(
                f"{name} {PROBLEMS['scanned'] if pages else PROBLEMS.get(line, PROBLEMS['broken'])}"
            )
        return Run(FileResult(name), {batch: Replies(f"{line}\n" * len(batch.cases)) for batch in batches})


def _body_size(page: Page) -> int:
    text, top, bottom = (len("".join(part.split())) for part in (page.text, page.top, page.bottom))
    return text - min(top + bottom, 100)


start = DocumentRunner
