"""Reads sources in a batch, and sends each page through the main graph."""

from goalgraph.reading.batches import read_sources, resume_reads
from goalgraph.reading.kinds import route_sources
from goalgraph.reading.results import Report, Result

__all__ = ["Report", "Result", "read_sources", "resume_reads", "route_sources"]
