from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from accessible_cards.cards import Suit
from accessible_cards.table.kit.view import Peg
from accessible_cards.ui.scene import CurtainScene, PegBoard, Scene, TableScene
from accessible_cards.ui.window.large_print.blocks import ButtonTarget, CardTarget, ItemTarget
from accessible_cards.ui.window.large_print.look import THEMES, Look
from accessible_cards.ui.window.large_print.painter import paint
from accessible_cards.ui.window.large_print.shapes import shape
from tests.ui.large_print.checks import marks, texts
from tests.ui.large_print.scenes import EVERYDAY, EXTREME, SPEECH


@pytest.fixture
def surface():
    return pygame.Surface((1280, 800))


def place(painted, words):
    return next(box.rect for box in painted.boxes if box.mark.text == words)


def changed(scene, **changes):
    return replace(scene, body=replace(scene.body, **changes))


def test_clicks_find_the_hand_and_the_buttons_and_nothing_else(surface):
    painted = paint(surface, EVERYDAY["ninety-nine"], Look())
    assert painted.target_at(place(painted, "TD").center) == CardTarget(2)
    assert painted.target_at(place(painted, "Hint").center) == ButtonTarget(1)
    assert painted.target_at(place(painted, "KS").center) is None
    assert painted.target_at((0, 0)) is None


def test_a_click_in_a_scrolled_menu_counts_from_the_top_of_the_menu(surface):
    painted = paint(surface, EXTREME["long-menu"], Look())
    assert painted.target_at(place(painted, "Una").center) == ItemTarget(18)


def test_the_more_mark_turns_the_page_and_pages_are_kept_in_range(surface):
    scene, look = EVERYDAY["cribbage"], Look(text_size=96)
    first, last = paint(surface, scene, look, -3), paint(surface, scene, look, 99)
    assert (first.page, last.page) == (0, last.pages - 1)
    assert first.page_at(place(first, "down").center) == 1
    assert last.page_at(place(last, "up").center) == 0
    assert first.page_at((0, 0)) is None


def test_what_matters_most_is_on_the_first_page(surface):
    painted = paint(surface, EVERYDAY["cribbage"], Look(text_size=96))
    assert {"Count 22", "Choose two for Tom's crib", "Laid"} <= set(texts(painted))
    assert "Jack of spades, marked." in texts(paint(surface, EVERYDAY["cribbage"], Look(text_size=96), 1))
    crowded = paint(surface, EVERYDAY["party"], Look(text_size=64))
    assert "Nan" in texts(crowded)
    assert "Ann" not in texts(crowded)


def test_a_long_pile_keeps_its_latest_cards(surface):
    pile = EXTREME["largest-table"].body.rows[:1]
    laid = [mark.text for mark in marks(paint(surface, Scene(TableScene("99", (), rows=pile)), Look()), "card")]
    assert 4 <= len(laid) < 52
    assert laid == [card.code for card in pile[0].cards[-len(laid) :]]


def test_the_end_of_a_long_entry_is_in_view(surface):
    painted = paint(surface, EXTREME["long-entry"], Look(text_size=96))
    assert texts(painted)[-1].endswith("end")


def test_the_headline_is_much_larger_than_the_text(surface):
    assert place(paint(surface, EVERYDAY["referee"], Look()), "67").height > 200


def test_moving_the_focus_moves_no_card(surface):
    scene = EVERYDAY["cheat"]
    before, after = (paint(surface, changed(scene, focus=focus), Look()).boxes for focus in (0, 39))
    assert [r for r, mark in before if mark.kind == "card"] == [r for r, mark in after if mark.kind == "card"]


@pytest.mark.parametrize("name", ["ninety-nine", "cribbage"])
def test_a_caption_of_one_or_two_lines_moves_no_card(surface, name):
    scenes = (replace(EVERYDAY[name], captions=(caption,)) for caption in ("Go.", SPEECH))
    short, long = ([r for r, mark in paint(surface, s, Look()).boxes if mark.kind == "card"] for s in scenes)
    assert short == long


def test_marked_cards_are_raised_and_ticked(surface):
    painted = paint(surface, EVERYDAY["cribbage"], Look())
    assert place(painted, "5H").top == place(painted, "JS").top < place(painted, "4C").top
    assert [mark.text for mark in marks(painted, "sign")].count("tick") == 2


def test_turn_dealer_out_and_listening_each_have_a_shape(surface):
    scene = EVERYDAY["ninety-nine"]
    painted = paint(surface, scene, Look())
    assert [mark.text for mark in marks(painted, "sign")] == ["microphone", "right", "cross"]
    assert place(painted, "Tom").right < place(painted, "D").left < place(painted, "2 lives").left
    quiet = paint(surface, replace(scene, listening=False), Look())
    assert "microphone" not in [mark.text for mark in marks(quiet, "sign")]


@pytest.mark.parametrize("theme", THEMES)
def test_an_unplayable_card_has_a_broken_edge(surface, theme):
    painted = paint(surface, EVERYDAY["ninety-nine"], Look(theme))

    def colours_down_the_edge(rect):
        return {tuple(surface.get_at((rect.left, rect.centery + y))) for y in range(-30, 30)}

    assert len(colours_down_the_edge(place(painted, "TD"))) == 1
    assert len(colours_down_the_edge(place(painted, "8S"))) == 2


def test_suits_differ_in_shape_at_the_smallest_size():
    masks = [pygame.mask.from_surface(shape(suit, (17, 17), (0, 0, 0))) for suit in Suit]
    for one, other in combinations(masks, 2):
        shared = one.overlap_area(other, (0, 0))
        assert shared / (one.count() + other.count() - shared) < 0.8


@pytest.mark.parametrize("target", [61, 121, 500])
def test_the_front_peg_advances_with_the_score(surface, target):
    places = []
    for score in 0, target // 2, target:
        board = PegBoard(target, (Peg("Ann", score, 0),))
        painted = paint(surface, Scene(TableScene("Board", (), board=board)), Look())
        track = place(painted, f"0 {score}")
        heads = surface.subsurface(track.left, track.top, track.width, track.height // 4)
        peg = pygame.mask.from_threshold(heads, THEMES[Look().theme].pegs[0], (1, 1, 1))
        places.append(peg.centroid()[0] / track.width)
    assert places == pytest.approx([0, 0.5, 1], abs=0.05)


@pytest.mark.parametrize("theme", THEMES)
def test_the_curtain_is_black_and_hides_the_captions(surface, theme):
    paint(surface, EVERYDAY["cribbage"], Look(theme))
    painted = paint(surface, Scene(CurtainScene(), ("Your hand: ace of spades.",), True), Look(theme))
    assert (painted.boxes, painted.pages) == ((), 1)
    assert not any(pygame.image.tobytes(surface, "RGB"))


@pytest.mark.parametrize(
    ("choice", "advice"), [({"theme": "pink"}, "black-on-cream"), ({"text_size": 12}, "24 to 120")]
)
def test_a_look_that_cannot_be_drawn_says_what_can(choice, advice):
    with pytest.raises(ValueError, match=advice):
        Look(**choice)
