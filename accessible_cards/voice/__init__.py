"""Voice input: microphone, speech detector, recogniser. It knows no game beyond a `Vocabulary`."""
