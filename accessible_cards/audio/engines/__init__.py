"""What runs in worker processes: the system voice that renders speech, and the mixer that plays it."""
