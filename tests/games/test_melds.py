"""Arranging a hand, against a brute force that shares no code with it, and counting one from the command line."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from accessible_cards.cards import PACK, Rank, without
from accessible_cards.cli import main
from accessible_cards.games import gin_rummy, three_to_thirteen
from accessible_cards.kits.melds.arranging import after_each_discard, arrange
from accessible_cards.kits.melds.reading import read_hand
from accessible_cards.kits.melds.words import by_ranks, meld_words
from accessible_cards.language.normalise import normalise
from tests.support.cards import from_codes
from tests.support.program import objects


def is_meld(cards, wild):
    naturals = [card for card in cards if card.rank is not wild]
    ranks = {card.rank for card in naturals}
    if len(cards) < 3 or len(ranks) < 2:
        return len(cards) >= 3
    one_suit = len({card.suit for card in naturals}) == 1
    return one_suit and len(ranks) == len(naturals) and max(ranks) - min(ranks) < len(cards) <= 13


@cache
def by_brute_force(hand, wild):
    if not hand:
        return 0
    first, rest = hand[0], hand[1:]
    melds = (some for size in range(2, len(hand)) for some in combinations(rest, size) if is_meld((first, *some), wild))
    melded = (by_brute_force(without(rest, some), wild) for some in melds)
    return min([min(first.rank, 10) + by_brute_force(rest, wild), *melded])


def crowded_hand(random, size, wild, packs):
    """From a few ranks, so that melds compete for cards."""
    low = random.randint(1, 10)
    cards = [card for card in PACK * packs if low <= card.rank < low + random.choice((4, 6, 13))]
    cards = [card for card in cards if card.rank is not wild]
    wilds = [card for card in PACK * packs if card.rank is wild][: random.choice((0, 0, 1, 1, 2, 3))]
    return tuple(sorted([*wilds, *random.sample(cards, min(size - len(wilds), len(cards)))]))


@pytest.mark.parametrize(("size", "wild"), [(10, None), *((rank.value, rank) for rank in Rank if rank > Rank.TWO)])
def test_the_least_left_over_is_exact(size, wild):
    random = Random(size)
    for _ in range(60 if size <= 8 or not wild else 12):
        hand = crowded_hand(random, size, wild, random.randint(1, 3) if wild else 1)
        arranged = arrange(hand, wild)
        assert arranged.points == by_brute_force(hand, wild), hand
        assert sorted(arranged.cards) == sorted(hand)
        assert all(is_meld(meld.cards, wild) for meld in arranged.melds)
        for card, left in after_each_discard(hand, wild).items():
            assert left == arrange(without(hand, (card,)), wild).points


@pytest.mark.parametrize(
    ("game", "cards", "points"),
    [
        (gin_rummy, "QS KS AS 2H 2D 2C 5C 6C 7C 8C", 21),
        (gin_rummy, "7C 7D 7H 7S 8S 9S AC 2D 3H 4S", 10),
        (gin_rummy, "7C 7D 7S 8S 9S AC AD AH AS 2D", 16),
        (gin_rummy, "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS", 0),
        (gin_rummy, "king, king, two", 22),
        (
            gin_rummy,
            "ace two three of spades, three sevens, nine of clubs, jack and queen of diamonds, king of hearts",
            39,
        ),
        (gin_rummy, "A 5 9", 15),
        (gin_rummy, "a six and seven of clubs", 13),
        (gin_rummy, "Hearts: two, three, four. Spades: ace", 1),
        (three_to_thirteen, "two wild cards, a king and a two", 2),
        (three_to_thirteen, "3S 3H 3D", 0),
        (three_to_thirteen, "3S 3H KD", 0),
        (three_to_thirteen, "3S AH KD", 14),
        (three_to_thirteen, "3S KH AH", 14),
        (three_to_thirteen, "4S 7H 7H KC", 10),
        (three_to_thirteen, "6H 7H 7H 8H", 7),
        (three_to_thirteen, "5S 5D 9C QC KC", 0),
        (three_to_thirteen, "KS AC 3D 5H 7S 9C JD AH 3S 5C 7D 9H QS", 52),
    ],
)
def test_a_hand_is_counted(game, cards, points):
    assert game.count_hand(cards)[0] == game.count_hand(cards.lower())[0] == points


@pytest.mark.parametrize(
    ("game", "cards", "cause"),
    [
        (gin_rummy, "5H 5H 6D", "five of hearts twice"),
        (gin_rummy, "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS", "12 cards"),
        (gin_rummy, "four five six", "suit"),
        (gin_rummy, "5 5 5 5 5", "only four fives"),
        (gin_rummy, "A 2 3 of spades", "cannot read"),
        (gin_rummy, "porridge", "cannot read"),
        (three_to_thirteen, "5H 6H", "2 cards"),
        (three_to_thirteen, "5H 5H 5H 5H", "four times"),
        (three_to_thirteen, "5H " * 1000, "cannot read"),
    ],
)
def test_what_is_no_hand_is_refused_with_the_cause(game, cards, cause):
    with pytest.raises(ValueError, match=cause):
        game.count_hand(cards)


def test_a_hand_can_be_given_back_in_the_words_that_it_was_read_in():
    random = Random(1)
    for size in [*range(3, 14)] * 20:
        hand = arrange(crowded_hand(random, size, Rank(size), 2), Rank(size))
        words = ", ".join(filter(None, (*(meld_words(meld, suits=True) for meld in hand.melds), by_ranks(hand.left))))
        read = read_hand(normalise(words)).cards_with(Rank(size))
        assert (len(read), arrange(read, Rank(size)).points) == (size, hand.points), words


def test_count_takes_a_game_and_one_hand_a_line():
    counts = objects("count --game three-thirteen", "3S AH KD\nporridge\n4S 7H 7D KC\n")
    assert [(each["ok"], each["points"]) for each in counts] == [(True, 14), (False, None), (True, 10)]


@pytest.mark.parametrize(("call", "cause"), [("--game 99 5H", "gin-rummy"), ("--game gin --crib 5H", "no crib")])
def test_count_says_which_games_it_knows(call, cause, capsys):
    assert main(["count", "--text", *call.split()]) == 2
    assert cause in capsys.readouterr().err


def test_the_best_discard_keeps_a_wild_card_where_another_would_do():
    assert next(iter(after_each_discard(from_codes("3S 2H 2D 2C"), Rank.THREE))).rank is Rank.TWO
