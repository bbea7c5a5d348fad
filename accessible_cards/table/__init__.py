"""The core: commands in, announcements out. No I/O, no clock and no global randomness."""
