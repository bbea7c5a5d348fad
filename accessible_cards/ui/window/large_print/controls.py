"""Buttons, menu items and the text entry."""

from dataclasses import replace

from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.blocks import Block, around, beside, cut_if, excerpt, flow, stack, within
from accessible_cards.ui.window.large_print.shapes import Sign
from accessible_cards.ui.window.large_print.style import Style, backing, inner_width, lines, pagefuls, panel, sign
from accessible_cards.ui.window.large_print.targets import ButtonTarget, ItemTarget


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
