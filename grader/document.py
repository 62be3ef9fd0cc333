"""What the checks of a PDF report import."""

from grader.languages.pdf.probe import Page, document

__all__ = ["Page", "document"]
