"""The conversation between a game in progress and its seats."""
