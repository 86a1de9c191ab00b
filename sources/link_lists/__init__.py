"""Recognises a file that lists pages rather than being one."""

from goalgraph.sources.link_lists.addresses import with_scheme
from goalgraph.sources.link_lists.finding import find_links
from goalgraph.sources.link_lists.links import Links

__all__ = ["Links", "find_links", "with_scheme"]
