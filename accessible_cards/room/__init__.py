"""The one game loop, and what it keeps: the save and the results."""
