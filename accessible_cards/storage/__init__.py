"""What is kept between runs: saves, results and settings.

Storage knows no game. A full, read-only or missing disk never raises: it gives a sentence to be spoken.
"""
