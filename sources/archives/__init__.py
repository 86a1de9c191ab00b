"""Formats that pack their text with other things: office files, EPUB, and saved pages."""
