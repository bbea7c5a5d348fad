import os
import random
from contextlib import suppress

import pytest

from accessible_cards.storage.journal import SAVE_LIMIT, Journal
from accessible_cards.storage.saves import SaveError, open_save, unfinished_saves
from tests.support.disks import full_disk
from tests.support.saves import moves, read_back, resume, saved_game


def kept_aside(home):
    return [path.read_bytes() for path in home.glob("saves/damaged/*")]


def test_saves_are_listed_latest_first():
    for game, played in (("cheat", 2e9), ("99", 1e9), ("cribbage", 1.5e9)):
        os.utime(saved_game(1, game), (played, played))
    assert [(save.header["game"], save.last_played) for save in unfinished_saves()] == [
        ("cheat", 2e9),
        ("cribbage", 1.5e9),
        ("99", 1e9),
    ]
    assert not any(save.in_use or save.newer or save.unreadable for save in unfinished_saves())


def test_an_undo_reopens_a_finished_game_and_closing_shelves_it(cards_home):
    journal = Journal.create({})
    journal.append({"move": "last"}, finished=True)
    assert unfinished_saves() == []
    assert journal.append({"move": "undo"}) is None
    assert [save.in_use for save in unfinished_saves()] == [True]
    journal.append({"move": "last"}, finished=True)
    journal.close()
    assert [path.name for path in (cards_home / "saves").iterdir()] == ["finished"]
    assert (cards_home / "saves/finished" / journal.path.name).read_bytes().count(b"\n") == 4


def test_a_finished_game_that_was_never_closed_is_shelved_by_the_listing(cards_home):
    journal = Journal.create({})
    journal.append({}, finished=True)
    left_by_a_kill = journal.path.with_name("killed.jsonl")
    left_by_a_kill.write_bytes(journal.path.read_bytes())
    assert unfinished_saves() == []
    assert (cards_home / "saves/finished/killed.jsonl").exists()
    assert not left_by_a_kill.exists()


def test_a_record_torn_at_any_byte_is_dropped_with_a_word_and_play_goes_on(cards_home):
    path = saved_game(3)
    whole = path.read_bytes()
    for end in range(whole.rindex(b'{"n"') + 1, len(whole) - 1):
        path.write_bytes(whole[:end])
        journal, records, notices = resume()
        assert records == moves(2)
        assert "cut short" in notices[0]
        assert whole[:end] in kept_aside(cards_home)
        journal.append(moves(3)[-1])
        journal.close()
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \n\n").encode(),
        lambda text: text.strip().encode(),
    ],
    ids=["mark", "crlf", "cr", "spacing", "no last line end"],
)
def test_an_editors_changes_are_not_damage(edit):
    path = saved_game(3)
    path.write_bytes(edit(path.read_text()))
    journal, records, notices = resume()
    assert (records, notices) == (moves(3), [])
    journal.append(moves(4)[-1])
    journal.close()
    assert read_back() == (moves(4), [])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_save_turned_to_utf16_is_refused_and_left_as_it_is(encoding):
    path = saved_game(3)
    path.write_bytes(edited := path.read_text().encode(encoding))
    with pytest.raises(SaveError, match="Save it again as UTF-8"):
        resume()
    assert path.read_bytes() == edited


@pytest.mark.parametrize(
    ("damage", "sound"),
    [
        (lambda lines: [line.replace(b'"move":2', b'"move":7') for line in lines], 2),
        (lambda lines: [line.replace(b'"move":4', b'"move":7') for line in lines], 4),
        (lambda lines: lines[:3] + lines[4:], 2),
        (lambda lines: lines[:3] + lines[2:], 2),
        (lambda lines: [*lines[:4], lines[4][:-1], lines[5][:9]], 3),
        (lambda lines: [lines[0], b"\xff\x00" * 99 + b"\n", *lines[1:]], 0),
        (lambda lines: [*lines[:3], lines[3][:20], bytes(4096)], 2),
        (lambda lines: [*lines[:3], bytes(4096)], 2),
    ],
    ids=["changed", "last changed", "missing", "repeated", "joined", "rubbish", "zeroed", "zeroed from a line end"],
)
def test_a_damaged_save_is_kept_whole_and_resumed_as_far_as_it_reads(cards_home, damage, sound):
    path = saved_game(5)
    damaged = b"".join(damage(path.read_bytes().splitlines(keepends=True)))
    path.write_bytes(damaged)
    records, (notice,) = read_back()
    assert records == moves(sound)
    assert "damaged" in notice
    assert kept_aside(cards_home) == [damaged]
    assert read_back() == (moves(sound), [])


def test_any_other_failure_of_replay_leaves_the_save_free_and_whole():
    saved_game(2)
    with pytest.raises(KeyError):
        open_save(unfinished_saves()[0], lambda record: record["absent"])
    assert read_back() == (moves(2), [])


def test_a_damaged_save_is_not_cut_until_it_has_been_copied(cards_home):
    path = saved_game(5)
    damaged = path.read_bytes().replace(b'"move":2', b'"move":7')
    path.write_bytes(damaged)
    with full_disk():
        journal, _, (notice,) = resume()
        journal.append(moves(3)[-1])
    assert "left as it was" in notice
    assert path.read_bytes() == damaged
    journal.close()
    assert kept_aside(cards_home) == [damaged]
    assert read_back() == (moves(3), [])


def test_a_save_with_no_header_is_put_aside_when_it_is_tried(cards_home):
    saved_game().write_bytes(b"rubbish")
    assert unfinished_saves()[0].unreadable
    with pytest.raises(SaveError, match="put it aside"):
        resume()
    assert (unfinished_saves(), kept_aside(cards_home)) == ([], [b"rubbish"])


def test_a_newer_save_is_refused_and_left_untouched():
    path = saved_game()
    newer = path.read_bytes().replace(b'"version":3', b'"version":4') + b"torn"
    path.write_bytes(newer)
    assert unfinished_saves()[0].newer
    with pytest.raises(SaveError, match="newer version"):
        resume()
    assert path.read_bytes() == newer


def test_an_oversized_save_is_refused():
    os.truncate(saved_game(), SAVE_LIMIT + 1)
    assert unfinished_saves()[0].unreadable
    with pytest.raises(SaveError, match="64 megabytes"):
        resume()


def test_a_save_that_has_gone_since_it_was_listed_is_refused():
    path = saved_game()
    (save,) = unfinished_saves()
    path.unlink()
    with pytest.raises(SaveError, match="no longer there"):
        open_save(save, print)


def test_no_damage_raises_or_invents_a_record():
    path = saved_game(6)
    whole = path.read_bytes()
    dice = random.Random(1)
    scraps = [b"", b"\n", b"\r", b"\0" * 70, b"\xff\xfe", b"[" * 5000, b"9" * 5000, b"{}\n", b"null\n"]
    resumed = 0
    for _ in range(300):
        data = bytearray(whole)
        for _ in range(dice.randint(1, 3)):
            at = dice.choice([0, *dice.choices(range(len(data) + 1), k=9)])
            scrap = dice.choice([dice.choice(scraps), dice.randbytes(dice.randint(1, 9))])
            data[at : at + dice.choice([0, 1, 40, 999])] = scrap
        path.write_bytes(data)
        with suppress(SaveError):
            journal, records, _ = resume()
            assert records == moves(len(records))
            journal.append({"more": True})
            journal.close()
            assert read_back() == ([*records, {"more": True}], [])
            resumed += 1
    assert resumed > 100
