"""The workspace files, which are the record, and the SQLite files, which are not."""
