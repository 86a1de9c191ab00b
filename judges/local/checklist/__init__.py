"""Writes a goal's checklist from a library of facets. docs/checklists.md describes the data."""

from goalgraph.judges.local.checklist.writer import write_checklist

__all__ = ["write_checklist"]
