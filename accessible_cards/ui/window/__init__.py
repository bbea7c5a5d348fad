"""The window: single keys and the mouse in, large print out."""
