"""Phones as hands: the server, who sits where, and the page. Its libraries load only when phones are asked for."""
