"""One game in progress: its set-up, its steps and its people. It knows nothing of words."""
