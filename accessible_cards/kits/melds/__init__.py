"""What games of drawing, discarding and melding share."""
