"""Reading sources into a goal: the steps of one page, and the batch that holds many."""
