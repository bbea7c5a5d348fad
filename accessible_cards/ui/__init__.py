"""The front ends. None of them knows a game by name."""
