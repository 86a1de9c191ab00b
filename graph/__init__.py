"""The bare compiled graph, to serve or to nest in a graph of your own.

It takes `{"operation", "input"}`, gives `{"response"}`, and has no checkpointer.
"""

from goalgraph.graph.main import graph

__all__ = ["graph"]
