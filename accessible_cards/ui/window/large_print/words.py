"""Sections that are all words: the top line, prompts, the headline, captions, buttons, menus and typing."""

from dataclasses import dataclass, replace

from . import text
from .blocks import Block, ButtonTarget, ItemTarget, around, beside, cut_if, excerpt, flow, spread, stack, within
from .look import Colour
from .shapes import Sign
from .style import Style, backing, inner_width, lines, pagefuls, panel, paragraph, sign, words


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


def holds_title(style: Style, title: str) -> bool:
    """Whether the title leaves room for both signs, so that it does not move when they come and go."""
    signs = _signs(style, listening="", paging="", last=False)
    return text.measure(text.clean(title), style.em) + 2 * style.gap + signs.width <= style.width


def status_bar(style: Style, title: str, listening: bool, page: int, pages: int) -> Block:
    heading = words(text.clean(title), style.em, style.theme.ink, style.width)
    last = page == pages - 1
    number = f"{page + 1}/{pages}"
    wordy = f"{'Page' if last else 'More'} {number}"
    for heard, paging in ("Listening", wordy), ("", wordy), ("", number), ("", ""):
        signs = _signs(style, heard if listening else None, paging if pages > 1 else None, last)
        if heading.width + 2 * style.gap + signs.width <= style.width:
            break
    return within(spread(heading, signs, style.width), style.width, style.line)


def _signs(style: Style, listening: str | None, paging: str | None, last: bool) -> Block:
    """Each sign with the words given; None leaves it out."""
    theme, em, signs = style.theme, style.em, []
    if listening is not None:
        microphone = sign(Sign.MICROPHONE, em, em, theme.accent)
        signs.append(beside([microphone, words(listening, em, theme.accent, style.width)], style.pad))
    if paging is not None:
        label = words(paging, em, theme.ink, style.width)
        if label.mark:
            label = label._replace(mark=label.mark._replace(kind="more"))
        arrow = sign(Sign.UP if last else Sign.DOWN, em * 2 // 3, em // 2, theme.ink, "more")
        signs.append(beside([label, arrow], 2 * style.pad))
    return beside(signs, em // 2)


def _outline(style: Style) -> int:
    return min(style.pad - 1, max(2, style.em // 14))


class Buttons:
    def __init__(self, style: Style, labels: tuple[str, ...]) -> None:
        self._gap = style.gap
        theme, buttons = style.theme, []
        for index, label in enumerate(labels):
            behind = backing(theme.ground, style.em // 3, theme.ink, _outline(style), target=ButtonTarget(index))
            for block in pagefuls(style, lines(label, style.em, theme.ink, inner_width(style)), centre=True):
                buttons.append(panel(style, within(block, 3 * style.em // 2, style.line), behind))
        rows = flow([button.width for button in buttons], style.width, style.gap)
        self._strips = [beside(buttons[row.start : row.stop], style.gap) for row in rows]
        self.width = max(strip.width for strip in self._strips)

    def fit(self, room: int) -> Block:
        return excerpt(self._strips, 0, room, self._gap)

    def strips(self) -> list[Block]:
        return self._strips


class Items:
    """A menu that scrolls to keep its focus in view, with arrows where it goes on."""

    def __init__(self, style: Style, items: tuple[str, ...], focus: int) -> None:
        self._style = style
        self._arrow = min(style.em // 2, style.width // 24)
        self._gutter = self._arrow + 2 * style.pad
        self._strips: list[Block] = []
        self._anchor = 0
        theme = style.theme
        width = inner_width(style) - 2 * self._gutter
        for index, item in enumerate(items):
            ink, pointer = theme.ink, Block(self._arrow, 0)
            behind = backing(theme.panel, style.em // 4, target=ItemTarget(index))
            if index == focus:
                self._anchor = len(self._strips)
                ink, pointer = theme.ground, sign(Sign.RIGHT, self._arrow, self._arrow * 6 // 5, theme.ground)
                behind = backing(theme.accent, style.em // 4, kind="focus", target=ItemTarget(index))
            for block in pagefuls(style, lines(item, style.em, ink, width)):
                label = within(block, width, style.line, across=0)
                self._strips.append(panel(style, beside([pointer, label], 2 * style.pad), behind))

    def fit(self, room: int) -> Block:
        style = self._style
        shown = around(self._strips, self._anchor, room, style.gap)
        if len(shown) == len(self._strips):
            return stack(self.strips(), style.gap)
        items = stack(self._strips[shown.start : shown.stop], style.gap)
        up, down = (
            sign(which, self._arrow, self._arrow, style.theme.ink, "more") if hidden else Block(self._arrow, 0)
            for which, hidden in ((Sign.UP, shown.start > 0), (Sign.DOWN, shown.stop < len(self._strips)))
        )
        gutter = stack([up, down], items.height - up.height - down.height)
        return cut_if(beside([items, gutter], 2 * style.pad), True)

    def strips(self) -> list[Block]:
        return [strip._replace(width=strip.width + self._gutter) for strip in self._strips]


class Entry:
    """What has been typed, with its end and the caret always in view."""

    def __init__(self, style: Style, typed: str) -> None:
        size = max(style.em, min(style.height // 9, style.width // 16))
        self._style = style = replace(style, em=size, line=text.line_height(size))
        caret = Block(max(4, style.em // 8), style.em, backing(style.theme.accent, 2, kind="focus"))
        space = text.measure(" ", style.em)
        width = inner_width(style) - caret.width - space - style.pad
        self._lines = lines(typed, style.em, style.theme.ink, width) or [Block(0, style.line)]
        self._lines[-1] = beside([self._lines[-1], caret], style.pad + space * typed[-1:].isspace())

    def fit(self, room: int) -> Block:
        count = max(1, (room - 2 * self._style.pad) // self._style.line)
        return self._box(cut_if(stack(self._lines[-count:]), count < len(self._lines)))

    def strips(self) -> list[Block]:
        return [self._box(block) for block in pagefuls(self._style, self._lines)]

    def _box(self, content: Block) -> Block:
        style = self._style
        behind = backing(style.theme.ground, style.em // 4, style.theme.accent, _outline(style))
        return panel(style, within(content, inner_width(style), across=0), behind)
