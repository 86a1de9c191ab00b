"""Reads an HTML page: its main text, what it says about itself, and the facts for its probe."""

from goalgraph.sources.html.reading import read_html

__all__ = ["read_html"]
