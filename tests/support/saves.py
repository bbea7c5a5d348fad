"""Small saves of numbered moves, for the tests of storage."""

from accessible_cards.storage.journal import Journal
from accessible_cards.storage.saves import open_save, unfinished_saves


def moves(count):
    return [{"move": number, "by": "Zoë"} for number in range(count)]


def saved_game(count=5, game="99"):
    journal = Journal.create({"game": game})
    for move in moves(count):
        assert journal.append(move) is None
    journal.close()
    return journal.path


def resume():
    """The latest save: its open journal, its records and its notices."""
    records = []
    journal, notices = open_save(unfinished_saves()[0], records.append)
    return journal, records, notices


def read_back():
    journal, records, notices = resume()
    journal.close()
    return records, notices
