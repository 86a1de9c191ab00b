"""Judges give opinions; the rules in `goalgraph.domain` keep the books."""
