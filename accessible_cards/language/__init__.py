"""The words that players type or say, and the English that the table answers in."""
