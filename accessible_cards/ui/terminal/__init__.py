"""The front ends that have only lines: plain text and JSON."""
