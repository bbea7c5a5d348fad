"""Sharing a page's height among sections by priority, and paging whatever is left out.

The first page is an overview. Every section that is cut there is given whole on the later pages.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from accessible_cards.ui.window.large_print.blocks import Block, beside, flow, stack
from accessible_cards.ui.window.large_print.style import Style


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
