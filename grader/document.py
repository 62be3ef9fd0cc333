"""What the checks of a PDF report import."""

from grader.runners.document.probe import Page, document

__all__ = ["Page", "document"]
