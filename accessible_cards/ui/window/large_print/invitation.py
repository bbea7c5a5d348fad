"""The QR code for phones, beside whatever else is shown. It is black on white in every theme, as cameras need."""

import pygame

from accessible_cards.ui.scene import QrCode
from . import text
from .blocks import Block, Mark, stack, within
from .look import BLACK, WHITE
from .style import Style, paragraph


def invitation(style: Style, code: QrCode, width: int, height: int) -> Block:
    labels = [
        paragraph(text.clean(label), style.em, style.theme.ink, width, height // 4, centre=True)
        for label in code.labels
    ]
    # Half an address is no use, and the captions have all of it.
    labels = [label for label in labels if not label.cut]
    room = height - sum(label.height + style.gap for label in labels)
    square = max(1, min(width, room) // len(code.squares))

    def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
        surface.fill(WHITE, rect)
        for down, row in enumerate(code.squares):
            for across, dark in enumerate(row):
                if dark:
                    surface.fill(BLACK, (rect.x + across * square, rect.y + down * square, square, square))

    side = square * len(code.squares)
    picture = Block(side, side, Mark("sign", draw, "qr code"))
    return within(stack([picture, *labels], style.gap, centre=True), width, height)
