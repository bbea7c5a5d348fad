"""The peg board: a track each, with the front peg above the holes and the back peg below them."""

from functools import lru_cache
from itertools import count

import pygame

from accessible_cards.ui.scene import Peg, PegBoard
from accessible_cards.ui.window.large_print import text
from accessible_cards.ui.window.large_print.blocks import Block, Mark, beside, spread, stack, within
from accessible_cards.ui.window.large_print.look import Colour
from accessible_cards.ui.window.large_print.shapes import Sign, rounded, shape
from accessible_cards.ui.window.large_print.style import Style, backing, inner_width, lines, pagefuls, panel

_GROUP = 5
_LEAST_PITCH = 5


class Board:
    def __init__(self, style: Style, board: PegBoard) -> None:
        self._style = style
        self._board = board
        self._width = inner_width(style)
        self._name_width = max(text.measure(text.clean(peg.name), style.em) for peg in board.pegs)
        self._score_width = max(text.measure(self._score(peg), style.em) for peg in board.pegs)
        self._track_width = self._width - self._name_width - self._score_width - 2 * style.gap
        self.whole = stack(self._lanes(style.line)).height + 2 * style.pad

    def fit(self, room: int) -> Block:
        style = self._style
        spare = (room - self.whole) // len(self._board.pegs)
        return self._panel(stack(self._lanes(max(style.line, min(style.line + spare, style.width // 14)))))

    def strips(self) -> list[Block]:
        return [self._panel(block) for block in pagefuls(self._style, self._lanes(self._style.line))]

    def _score(self, peg: Peg) -> str:
        return f"{peg.front}/{self._board.target}"

    def _panel(self, content: Block) -> Block:
        behind = backing(self._style.theme.wood, self._style.em // 4)
        return panel(self._style, within(content, self._width, across=0), behind)

    def _lanes(self, height: int) -> list[Block]:
        style, lanes = self._style, []
        for index, peg in enumerate(self._board.pegs):
            ink = style.theme.pegs[index % len(style.theme.pegs)]
            name = lines(peg.name, style.em, ink, self._width)
            score = lines(self._score(peg), style.em, ink, self._width)
            if self._track_width >= self._width // 2:
                left = within(stack(name), self._name_width, across=0)
                right = within(stack(score), self._score_width, across=1)
                lanes.append(beside([left, self._track(peg, ink, self._track_width, height), right], style.gap))
                continue
            if name and name[-1].width + style.gap + score[0].width <= self._width:
                score[0] = spread(name.pop(), score[0], self._width)
            lanes += [*name, *score, self._track(peg, ink, self._width, height)]
        return lanes

    def _track(self, peg: Peg, ink: Colour, width: int, height: int) -> Block:
        target, theme = max(1, self._board.target), self._style.theme

        def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
            surface.blit(_track_image(rect.size, target, peg, ink, theme.ink), rect)

        return Block(width, height, Mark("track", draw, f"{peg.back} {peg.front}", ink=ink))


@lru_cache(maxsize=8)
def _track_image(size: tuple[int, int], target: int, peg: Peg, ink: Colour, holes: Colour) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    width, height = size
    front_size, back_size = (height * 3 // 5, height * 3 // 5), (height // 3, height // 3)
    inset, level = front_size[0] // 3 + 1, front_size[1]
    length = max(_LEAST_PITCH, width - 2 * inset)
    # On a long course or a short track, a hole stands for 5, 25 or more points.
    step: int = next(_GROUP**power for power in count() if length * _GROUP**power >= _LEAST_PITCH * target)

    def along(score: int) -> float:
        """Holes stand in fives, with half a hole's space between the groups."""
        return score / step + (score / step - 1) // _GROUP / 2 + 0.5

    def x_of(score: int) -> int:
        return inset + round(length * along(min(max(0, score), target)) / along(target))

    bore = max(3, min(height // 8, round(length / along(target) * 0.6)))
    for score in (*range(step, target, step), target):
        if score > peg.front:
            image.blit(shape(Sign.DISC, (bore, bore), holes), (x_of(score) - bore // 2, level - bore // 2))
    travelled = pygame.Rect(inset - bore // 2, level - bore // 2, x_of(peg.front) - inset + bore, bore)
    rounded(image, travelled, ink, bore // 2)
    image.fill(holes, (x_of(target) - 1, level - height // 5, 3, 2 * height // 5))
    front = shape(Sign.PEG, front_size, ink)
    image.blit(front, front.get_rect(midbottom=(x_of(peg.front), level)))
    back = pygame.transform.flip(shape(Sign.PEG, back_size, ink), False, True)
    image.blit(back, back.get_rect(midtop=(x_of(peg.back), level + bore // 2)))
    return image
