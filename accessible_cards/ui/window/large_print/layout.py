"""Where each part of a scene goes, what gives way first when there is too little room, and paging the rest.

The first page is an overview. Every section that is cut there is given whole on the later pages.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from accessible_cards.ui.scene import EntryScene, MenuScene, TableScene
from . import text
from .blocks import Block, beside, flow, stack
from .cards import Hand, Rows
from .players import Board, Seats
from .style import Style
from .tableau import Tableau
from .words import Buttons, Captions, Entry, Headline, Items, Prose


class Section(Protocol):
    def fit(self, room: int) -> Block:
        """The best that it can show in this height; or, if nothing fits, the least that it can show."""

    def strips(self) -> list[Block]:
        """All of it, in pieces that each fit on a page."""


@dataclass(frozen=True)
class Plan:
    bands: Sequence[Sequence[Section | None]]
    """From top to bottom; sections in one band stand side by side. An empty band takes up the slack."""
    wishes: Sequence[tuple[Section | None, int]]
    """Heights to grant, most needed first. A wish for 0 asks for the least that the section can show."""
    later: Sequence[Section | None]
    """The order of the later pages."""


def paginate(plan: Plan, style: Style, height: int) -> list[Block]:
    shown = _grant(plan, style.gap, height)
    pages = [_overview(plan, shown, style.gap, height)]
    strips: list[Block] = []
    for section in plan.later:
        if section and (section not in shown or shown[section].cut):
            strips += section.strips()
    for page in flow([strip.height for strip in strips], height, style.gap):
        pages.append(stack(strips[page.start : page.stop], style.gap, centre=True))
    return pages


def _grant(plan: Plan, gap: int, height: int) -> dict[Section, Block]:
    shown: dict[Section, Block] = {}
    for section, wish in plan.wishes:
        if not section:
            continue
        others = (_band(band, shown, gap) for band in plan.bands if section not in band)
        room = height - sum(band.height + gap for band in others if band.parts)
        granted = min(wish, room)
        if room <= 0 or (section in shown and granted <= shown[section].height):
            continue
        block = section.fit(granted)
        if block.height <= room:
            shown[section] = block
    return shown


def _band(band: Sequence[Section | None], shown: dict[Section, Block], gap: int) -> Block:
    return beside([shown[section] for section in band if section and section in shown], 2 * gap)


def _overview(plan: Plan, shown: dict[Section, Block], gap: int, height: int) -> Block:
    bands = [_band(band, shown, gap) for band in plan.bands]
    filled = stack([band for band in bands if band.parts], gap)
    slack = (height - filled.height) // max(1, sum(not band for band in plan.bands))
    parts, top = [], 0
    for sections, band in zip(plan.bands, bands, strict=True):
        if band.parts:
            parts.append(((filled.width - band.width) // 2, top, band))
            top += band.height + gap
        elif not sections:
            top += slack
    return Block(filled.width, height, None, tuple(parts))


_LEAST = 0
_ALL = 1_000_000
_SLACK = ()


def plan_for(style: Style, body: TableScene | MenuScene | EntryScene, title: str, said: tuple[str, ...]) -> Plan:
    """The title is empty when the status bar has it."""
    heading = Prose(style, title, style.theme.ink, style.width) if title else None
    spoken = tuple(caption for caption in said if text.clean(caption))
    captions = Captions(style, spoken) if spoken else None
    if isinstance(body, TableScene):
        return (_tableau if body.piles else _table)(style, body, heading, captions)
    control: Section | None
    if isinstance(body, EntryScene):
        control = Entry(style, body.typed)
    else:
        control = Items(style, body.items, body.focus) if body.items else None
    usual, latest = _caption_heights(style, captions)
    wishes = [
        (control, _LEAST),
        (heading, 2 * style.line),
        (control, 3 * (style.line + 2 * style.pad + style.gap)),
        (captions, _LEAST),
        (heading, _ALL),
        (captions, min(latest, style.height // 2)),
        (control, style.height - usual - style.gap),
        (captions, usual),
        (control, _ALL),
        (captions, latest),
    ]
    return Plan([[heading], [control], _SLACK, [captions]], wishes, later=[heading, control, captions])


def _caption_heights(style: Style, captions: Captions | None) -> tuple[int, int]:
    """The height that captions usually have, and the height that the latest one needs."""
    if not captions:
        return 0, 0
    usual = min(3, max(1, style.height // (6 * style.line)))
    return captions.height_of(usual), captions.height_of(captions.latest_lines)


def _table(style: Style, scene: TableScene, title: Prose | None, captions: Captions | None) -> Plan:
    line, height = style.line, style.height
    seats = Seats(style, scene.seats) if scene.seats else None
    board = Board(style, scene.board) if scene.board and scene.board.pegs else None
    hand = Hand(style, scene.hand, scene.focus) if scene.hand else None
    headline, rows, stage = _stage(style, scene)
    prompt, buttons, actions = _actions(style, scene)
    usual, latest = _caption_heights(style, captions)
    # What this move needs comes before what has just been said.
    for_the_move = [(rows, _LEAST), (buttons, _LEAST), (prompt, 2 * line), (hand, hand.two_rows if hand else 0)]
    wishes = [
        (hand, _LEAST),
        (headline, _LEAST),
        (prompt, _LEAST),
        *(for_the_move if hand and prompt else ()),
        (captions, _LEAST),
        (seats, _LEAST),
        (headline, 2 * line),
        (prompt, 3 * line),
        (captions, min(latest, height // 3)),
        (rows, _LEAST),
        (buttons, _LEAST),
        (title, _LEAST),
        (hand, hand.upright_row if hand else 0),
        (board, _LEAST),
        (rows, 2 * line + 2 * style.gap),
        (buttons, _ALL),
        (seats, height // 4),
        (hand, hand.whole if hand else 0),
        (prompt, _ALL),
        (captions, latest),
        (seats, _ALL),
        (title, _ALL),
        # From here on everything is in view, and the rest of the room makes it larger.
        (captions, usual),
        (hand, height // 5),
        (headline, height // 6),
        (hand, height // 4),
        (rows, height // 5),
        (hand, height // 3),
        (headline, height // 4),
        (rows, height // 4),
        (board, board.whole * 3 // 2 if board else 0),
        (hand, height // 2),
        (headline, height * 2 // 5),
        (rows, height // 2),
        (board, _ALL),
    ]
    return Plan(
        bands=[[title], [seats], [board], _SLACK, *stage, _SLACK, [hand], *actions, [captions]],
        wishes=wishes,
        later=[headline, prompt, buttons, captions, seats, rows, board, hand, title],
    )


def _tableau(style: Style, scene: TableScene, title: Prose | None, captions: Captions | None) -> Plan:
    piles = Tableau(style, scene.piles, scene.focus)
    prompt, buttons, actions = _actions(style, scene)
    usual, latest = _caption_heights(style, captions)
    wishes = [
        (piles, _LEAST),
        (prompt, _LEAST),
        (captions, _LEAST),
        (piles, 5 * style.line),
        (prompt, 3 * style.line),
        (buttons, _LEAST),
        (captions, min(latest, style.height // 3)),
        (title, _LEAST),
        (buttons, _ALL),
        (captions, usual),
        (piles, _ALL),
    ]
    return Plan([[title], [piles], _SLACK, *actions, [captions]], wishes, [prompt, captions, buttons, piles, title])


_Pair = tuple[Section | None, Section | None, list[list[Section | None]]]


def _stage(style: Style, scene: TableScene) -> _Pair:
    """The headline and the cards on the table: side by side when both have room, else one over the other."""
    content = text.clean(scene.headline)
    column = style.width * 2 // 5
    rest = style.width - column - 2 * style.gap
    fits_column = len(text.wrap(content, style.em, column * 2 // 3)) == 1
    shared = bool(scene.rows) and fits_column and rest >= 7 * style.em
    headline = Headline(style, content, style.theme.ink, column if shared else style.width, centre=True)
    rows = Rows(style, scene.rows, rest if shared else style.width) if scene.rows else None
    if not content:
        return None, rows, [[rows]]
    return headline, rows, [[headline, rows]] if shared else [[headline], [rows]]


def _actions(style: Style, scene: TableScene) -> _Pair:
    """The prompt and the buttons, on one line when they fit."""
    content = text.clean(scene.prompt)
    buttons = Buttons(style, scene.buttons) if scene.buttons else None
    if not content:
        return None, buttons, [[buttons]]
    rest = style.width - buttons.width - 2 * style.gap if buttons else 0
    shared = text.measure(content, style.em) <= rest
    prompt = Prose(style, content, style.theme.accent, rest if shared else style.width, centre=not shared)
    return prompt, buttons, [[prompt, buttons]] if shared else [[prompt], [buttons]]
