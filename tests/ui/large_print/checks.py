"""What must hold of every page that is painted."""

import pygame

from accessible_cards.ui.window.large_print.painter import paint

BACKDROPS = ("panel", "focus")


def every_page(scene, look, size):
    surface = pygame.Surface(size)
    first = paint(surface, scene, look)
    return [first, *(paint(surface, scene, look, page) for page in range(1, first.pages))]


def marks(painted, kind):
    return [box.mark for box in painted.boxes if box.mark.kind == kind]


def texts(painted):
    return [mark.text for mark in marks(painted, "text")]


def assert_tidy(painted, look, size):
    """Nothing leaves the window, nothing is covered, and no text is smaller than was chosen."""
    rects = [box.rect for box in painted.boxes]
    for index, (rect, mark) in enumerate(painted.boxes):
        assert pygame.Rect((0, 0), size).contains(rect), (mark.kind, mark.text, rect)
        assert mark.text_size is None or mark.text_size >= look.text_size
        for under in rect.collidelistall(rects[:index]):
            behind = painted.boxes[under]
            assert behind.mark.kind in BACKDROPS and behind.rect.contains(rect), (behind, mark.text, rect)
    assert bool(marks(painted, "more")) == (painted.pages > 1)
