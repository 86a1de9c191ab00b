"""Where a document belongs in a wiki: the contracts, and the rules that hold under any judge."""
