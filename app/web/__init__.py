"""The HTTP door: the graph for programs and the extension, and a dashboard for people."""
