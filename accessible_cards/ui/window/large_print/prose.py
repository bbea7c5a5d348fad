"""Sections that are all words: titles, prompts, the headline and the captions."""

from dataclasses import dataclass

from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.blocks import Block, cut_if, stack, within
from accessible_cards.ui.window.large_print.look import Colour
from accessible_cards.ui.window.large_print.style import (
    Style,
    backing,
    inner_width,
    lines,
    pagefuls,
    panel,
    paragraph,
)


@dataclass(eq=False)
class Prose:
    style: Style
    content: str
    ink: Colour
    width: int
    centre: bool = False

    def fit(self, room: int) -> Block:
        return self._placed(paragraph(self.content, self._size(room), self.ink, self.width, room, self.centre))

    def strips(self) -> list[Block]:
        return [self._placed(line) for line in lines(self.content, self.style.em, self.ink, self.style.width)]

    def _size(self, room: int) -> int:
        return self.style.em

    def _placed(self, block: Block) -> Block:
        return within(block, self.width, across=0.5 if self.centre else 0)


class Headline(Prose):
    """Grows to fill its room, but not so far as to break a word."""

    def _size(self, room: int) -> int:
        size = self.style.em
        content = text.clean(self.content)
        while text.line_height(larger := round(size * 1.12)) <= room:
            wrapped = text.wrap(content, larger, self.width)
            if len(wrapped) * text.line_height(larger) > room or " ".join(wrapped) != content:
                break
            size = larger
        return size


class Captions:
    """The latest speech in bold, under as much of the earlier speech as fits.

    The panel fills its room whatever is said, so that the cards above it keep still.
    """

    def __init__(self, style: Style, captions: tuple[str, ...]) -> None:
        self._style = style
        self._width = inner_width(style)
        *self._earlier, self._latest = captions
        self.latest_lines = len(text.wrap(self._latest, style.em, self._width))

    def height_of(self, line_count: int) -> int:
        return line_count * self._style.line + 2 * self._style.pad

    def fit(self, room: int) -> Block:
        style = self._style
        height = max(1, (room - 2 * style.pad) // style.line) * style.line
        shown = [paragraph(self._latest, style.em, style.theme.ink, self._width, height)]
        for caption in reversed(self._earlier):
            earlier = stack(self._lines(caption, bold=False))
            if earlier.height + sum(block.height for block in shown) > height:
                break
            shown.insert(0, earlier)
        return self._panel(cut_if(stack(shown), len(shown) <= len(self._earlier)), height)

    def strips(self) -> list[Block]:
        every = [line for caption in self._earlier for line in self._lines(caption, bold=False)]
        every += self._lines(self._latest, bold=True)
        return [self._panel(block) for block in pagefuls(self._style, every)]

    def _lines(self, caption: str, bold: bool) -> list[Block]:
        return lines(caption, self._style.em, self._style.theme.ink, self._width, bold)

    def _panel(self, content: Block, height: int = 0) -> Block:
        behind = backing(self._style.theme.panel, self._style.em // 4)
        return panel(self._style, within(content, self._width, height, across=0), behind)
