"""The record of PDF reports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from grader.languages.language import Language

if TYPE_CHECKING:
    from grader.languages.runner import Batch, Context, Runner


class Pdf(Language):
    def open_runner(self, batches: Sequence[Batch], context: Context) -> Runner:
        from grader.languages.pdf.runner import PdfRunner

        return PdfRunner(batches, context)

    def versions(self, context: Context) -> Mapping[str, str]:
        from grader.languages.pdf.runner import versions

        return versions(context)


LANGUAGE = Pdf("pdf", "grader.document", suffixes=(".pdf",), requirements={"": ["pypdfium2"]})
