"""What a few games have in common."""
