import pygame
import pytest

from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.text import runs

WHITE = (255, 255, 255)


def ink(image):
    return pygame.mask.from_surface(image).count()


def test_latin_text_is_atkinson_hyperlegible():
    assert [font.name for font, _ in runs("Zoë’s 10…", 40, True)] == ["Atkinson Hyperlegible"]  # noqa: RUF001


def test_other_scripts_use_a_system_font_and_keep_their_words_together():
    pygame.font.init()
    if not pygame.font.match_font(["dejavusans", "arial", "segoeui"]):
        pytest.skip("no system font with Cyrillic letters")
    (own, latin), (other, cyrillic) = runs("Ann Живи долго", 40, True)
    assert (latin, cyrillic) == ("Ann ", "Живи долго")
    assert own.name != other.name


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [("a\0b\r\n\tc\x1b", "a b c"), ("\ufeffZoe\u0308\u202e", "Zoë"), ("\ud800", "\ufffd"), ("\u200b", "")],
)
def test_control_characters_are_cleaned_away(raw, cleaned):
    assert text.clean(raw) == cleaned


@pytest.mark.parametrize("size", [24, 41, 120])
@pytest.mark.parametrize("line", ["ÅŽgjpq(Ç)", "j", "Ελένη", "محمد", "漢字😀", "\U0010ffff"])
def test_a_line_loses_no_ink(line, size):
    whole = sum(ink(font.render(run, True, WHITE)) for font, run in runs(line, size, True))
    assert ink(text.render(line, size, WHITE)) == whole


def test_letters_taller_than_a_line_are_squeezed_and_keep_their_accents():
    ((font, run),) = runs("Ẫệ", 120, True)
    pieces = [
        len(pygame.mask.from_surface(image).connected_components())
        for image in (font.render(run, True, WHITE), text.render(run, 120, WHITE))
    ]
    assert pieces[0] == pieces[1]


def test_wrapping_breaks_between_words_when_it_can():
    width = text.measure("fifteen two,", 40)
    assert text.wrap("fifteen two, a pair is four", 40, width) == ("fifteen two,", "a pair is", "four")


def test_a_long_word_is_broken_and_nothing_is_lost():
    word = "Wi" * 500
    lines = text.wrap(word, 40, 600)
    assert "".join(lines) == word
    assert all(540 < text.measure(line, 40) <= 600 for line in lines[:-1])


def test_an_ellipsis_never_takes_part_of_a_number():
    assert text.trail_off("Total 104", 40, text.measure("Total 104", 40)) == "Total…"


def test_text_can_be_drawn_after_pygame_is_restarted():
    before = ink(text.render("Ann", 40, WHITE))
    for _ in range(2):
        pygame.quit()
        assert ink(text.render("Ann", 40, WHITE)) == before
