"""From sound to transcripts, with Whisper in a worker process. Start at `transcriber`."""
