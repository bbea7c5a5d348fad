"""What the program needs of the operating system: files, the log, worker processes, downloads, the menu entry."""
