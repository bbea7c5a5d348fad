"""What runs in worker processes: the voices that render speech, and the mixer that plays it."""
