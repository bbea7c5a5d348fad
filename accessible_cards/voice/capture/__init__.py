"""From a microphone to utterances: capturing, detecting speech, and keeping out the voice of the game."""
