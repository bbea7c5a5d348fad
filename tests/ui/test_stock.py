"""What a natural voice is given to render ahead."""

from random import Random

import pytest

from accessible_cards.audio.natural.parts import parts_of
from accessible_cards.audio.text import pieces
from accessible_cards.games import GAMES, find_game
from accessible_cards.room.rehearsal import Rehearsal, played
from accessible_cards.room.session import header_of
from accessible_cards.system import spare_time
from accessible_cards.table.play.setup import arrange
from accessible_cards.table.talking.table import Table
from accessible_cards.ui.stock import cards_and_totals
from tests.support.player import Player
from tests.support.rig import wait_until
from tests.support.tables import EVERY_WAY


@pytest.mark.slow
@pytest.mark.parametrize(("game", "dealt"), EVERY_WAY)
def test_a_rehearsal_covers_nearly_every_sentence_of_another_game(game, dealt):
    game = find_game(game)
    setup = arrange(game, ("Ann", "Tom", "Sue", "Pat")[: game.usual_players], dealt=dealt, seed=7)
    texts = [*cards_and_totals(), *Rehearsal().sentences(header_of(setup), "normal")]
    stock = {part for text in texts for piece in pieces(text) for part in parts_of(piece)}
    said = [piece for step in played(Table(setup), Random(7)) for each in step for piece in pieces(each.text)]
    assert len(said) > 50
    assert sum(stock.issuperset(parts_of(piece)) for piece in said) >= 0.95 * len(said)


def test_a_rehearsal_knows_nothing_of_the_real_deal(monkeypatch):
    monkeypatch.setattr("accessible_cards.room.rehearsal._LINES", 100)
    one, other = (header_of(arrange(GAMES[1], ("Ann", "Tom"), dealt=True, seed=seed)) for seed in (1, 2))
    assert Rehearsal().sentences(one, "brief") == Rehearsal().sentences(other, "brief")


def test_only_a_natural_voice_is_given_the_table_and_its_names(monkeypatch):
    monkeypatch.setattr(spare_time, "GIVE_WAY", False)
    player = Player().start("99", "Niamh,Tom")
    assert not player.app.stock.rehearsing
    assert "99." not in player.speaker.stocked
    player.speaker.natural = object()
    player.wait(0)
    assert wait_until(lambda: not player.app.stock.rehearsing, 120)
    assert {"99.", "Niamh.", "When only Tom can see and hear, press H."} <= set(player.speaker.stocked)


def test_news_of_a_download_waits_for_a_quiet_moment():
    player = Player()
    player.speaker.slow = True
    player.speaker.progress = ["Cori: 40 per cent."]
    assert "per cent" not in player.press("n")
    player.speaker.finish()
    assert player.wait(0) == "Cori: 40 per cent."
