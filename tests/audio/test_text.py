import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from accessible_cards.audio.braille import with_braille_cards
from accessible_cards.audio.text import LONGEST_PIECE, pieces, speakable
from accessible_cards.cards import PACK


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Seven. Twenty-three.\r\nTom.", ["Seven.", "Twenty-three.", "Tom."]),
        ("Mrs. Lee lays. Dr. Who?", ["Mrs. Lee lays.", "Dr. Who?"]),
        ("Hearts: two, nine, king.", ["Hearts: two, nine, king."]),
        ("You can lay your three, or your ten.", ["You can lay your three,", "or your ten."]),
        ("It is worth 4.5 points.", ["It is worth 4.5 points."]),
        (" . \n.\n ", []),
    ],
)
def test_pieces(text, expected):
    assert pieces(text) == expected


@pytest.mark.parametrize("name", ["Zoë", "李明", "محمد", "علی\u200cمحمد", "Зоя", "O'Neill"])
def test_names_in_any_script_are_kept(name):
    assert speakable(name) == name


@given(st.text(st.characters() | st.sampled_from("<>[]&`\x01\x1b\ud800\u202e")))
def test_no_markup_or_control_character_reaches_an_engine(text):
    found = pieces(text)
    assume(found)
    for piece in found:
        assert not set(piece) & set("<>[]&`\x00\x01\x1b\n\r\u202e")
        assert 0 < len(piece.encode().decode()) <= LONGEST_PIECE


@given(st.text("ab ,.", max_size=600))
def test_no_word_is_lost(text):
    assert [char for char in "".join(pieces(text)) if char in "ab"] == [char for char in text if char in "ab"]


def test_cards_in_braille():
    text = "Tom lays the Seven of Hearts on the ten of clubs. Seven."
    assert with_braille_cards(text) == "Tom lays the gh on the xc. Seven."
    assert with_braille_cards(text, suit_first=True) == "Tom lays the hg on the cx. Seven."
    assert with_braille_cards("in place of spades") == "in place of spades"


def test_every_card_has_two_cells_of_its_own():
    cells = [with_braille_cards(card.words) for card in PACK]
    assert sorted(cells) == sorted(rank + suit for rank in "abcdefghixjqk" for suit in "cdhs")
