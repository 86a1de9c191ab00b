"""The wikis that a document can be filed in: a folder of Markdown, or a GROWI server."""
