"""Sound out: the speech queue, the game's own voice, screen readers and cues. Start at `speaker`."""
