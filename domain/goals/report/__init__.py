"""A wrap-up as a document to keep or send, with citations that link to the quoted words."""

from goalgraph.domain.goals.report.html import html_report
from goalgraph.domain.goals.report.markdown import markdown_report

__all__ = ["html_report", "markdown_report"]
