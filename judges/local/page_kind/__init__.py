"""Tells a page's kind from a probe, by rules over its structure. It needs no model."""

from goalgraph.judges.local.page_kind.routing import route_page

__all__ = ["route_page"]
