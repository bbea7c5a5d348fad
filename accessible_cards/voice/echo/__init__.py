"""Takes the voice of the game out of what the microphone hears. Start at `own_voice`."""
