"""Large print: draws a scene in the look that the player chose. It knows no game."""
