"""Answers a question with the pages' own sentences."""

from goalgraph.judges.local.asking.answering import answer

__all__ = ["answer"]
