"""The game in a terminal: a live screen where there is one, and otherwise a plain line for each happening."""
