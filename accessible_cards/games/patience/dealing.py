"""The face-down cards, and choosing a deal that can be won."""

from accessible_cards.cards import Cards
from accessible_cards.commands import Move
from accessible_cards.games.patience.layout import COLUMNS, Layout, numbered
from accessible_cards.games.patience.rules import PatienceRules
from accessible_cards.games.patience.solver import is_winnable
from accessible_cards.games.patience.state import COLUMN_NAMES, Finish, Put, Tableau
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.events import Tell, ignore
from accessible_cards.table.kit.seats import Level
from accessible_cards.table.kit.zones import Hidden

_UNDER = tuple(f"under {name}" for name in COLUMN_NAMES)


def laid_bare(state: Tableau, hidden: Hidden) -> Layout:
    """With every face-down card known."""
    down = tuple(numbered(hidden[name]) for name in _UNDER)
    return state.layout._replace(down=down, talon=numbered(state.waste + state.stock + hidden.pack))


class PatienceDealing(Dealing[Tableau]):
    """The pack is the stock until it has been turned. Every card that has been seen counts as the pile."""

    rules: PatienceRules

    def _deal(self, state: Tableau, hidden: Hidden, tell: Tell) -> tuple[Tableau, Hidden]:
        while not self._suits(*self._laid_out(state, hidden, ignore)):
            hidden = self.shuffled(hidden)
        return self._laid_out(state, hidden, tell)

    def _laid_out(self, state: Tableau, hidden: Hidden, tell: Tell) -> tuple[Tableau, Hidden]:
        for column in COLUMNS:
            hidden = hidden.moved(hidden.pack[:column], "pack", _UNDER[column])
        tops = hidden.pack[: len(COLUMNS)]
        hidden = hidden.moved(tops, "pack", "pile")
        return self.rules.laid_out(state, tops, len(hidden.pack), tell), hidden

    def _suits(self, state: Tableau, hidden: Hidden) -> bool:
        house, layout = self.rules.house, laid_bare(state, hidden)
        if house["deals"] == "any":
            return True
        as_wanted = house["level"] == Level.NORMAL or _comes_out_by_itself(layout) == (house["level"] == Level.EASY)
        return as_wanted and is_winnable(layout)

    def moves(self, state: Tableau, hidden: Hidden, seat: int) -> tuple[Move, ...]:
        return () if state.stopped else tuple(self.rules.allowed(state))

    def _play(self, state: Tableau, hidden: Hidden, seat: int, move: Move, tell: Tell) -> tuple[Tableau, Hidden]:
        column = state.column_of(move.card) if isinstance(move, Put) else None
        source = "pack" if column is None else _UNDER[column]
        next_up: Cards = hidden.pack if column is None else hidden[source][-1:]
        after = self.rules.play(state, seat, move, tell, next_up)
        if isinstance(move, Finish):
            return after, hidden.moved(hidden.pack, "pack", "pile")
        shown = next_up[: _face_down(state) - _face_down(after)]
        return after, hidden.moved(shown, source, "pile") if shown else hidden


def _face_down(state: Tableau) -> int:
    return state.unseen + sum(column.covered for column in state.columns)


def _comes_out_by_itself(layout: Layout) -> bool:
    """Whether it is won by always making the first useful move, and otherwise turning."""
    while not layout.is_certain:
        if useful := layout.useful():
            layout = layout.after(useful[0])
        elif layout.stock_is_spent:
            return False
        else:
            layout = layout.turn()
    return True
