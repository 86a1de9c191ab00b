"""Research: a loop that searches for what a goal lacks, and reads the best of what it finds."""
