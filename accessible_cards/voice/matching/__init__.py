"""From transcripts to a command, by the `Vocabulary` in force. Start at `recogniser`."""
