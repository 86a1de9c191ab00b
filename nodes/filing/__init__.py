"""The steps that find a document's home in a wiki, and grade proposals for it."""
