"""Accessible Cards: six family card games that need no eyes."""
