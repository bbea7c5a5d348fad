"""The natural voices, which are too slow to wait for and so are rendered ahead."""
