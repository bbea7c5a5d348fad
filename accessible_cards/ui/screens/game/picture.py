"""What the window shows of a game."""

from typing import TYPE_CHECKING

from accessible_cards.english import listed
from accessible_cards.ui.scene import CardRow, HeldCard, Peg, PegBoard, SeatLine, TableScene

if TYPE_CHECKING:
    from accessible_cards.ui.screens.game.screen import GameScreen

_LATEST_CARDS = 8


def picture(game: "GameScreen") -> TableScene:
    table, match = game.table, game.table.match
    state, seats = match.position.state, table.seats
    display = match.host.display(state)
    lines = tuple(
        SeatLine(
            name,
            match.host.standing(state, seat),
            to_play=seat == match.position.turn and not match.over,
            dealer=seat == state.dealer,
            out=not match.rules.is_in(state, seat),
        )
        for seat, name in enumerate(seats.names)
    )
    back = state.back_pegs or (0,) * len(seats)
    pegs = tuple(
        Peg(listed(seats.names[seat] for seat in track), max(state.scores[track[0]], 0), max(back[track[0]], 0))
        for track in display.tracks
    )
    hand: tuple[HeldCard, ...] = ()
    cursor = game.hand.cursor
    if seats.dealt and game.privacy.is_open_to(table.person):
        hand = tuple(
            HeldCard(card, game.hand.looks_playable(card), cursor.is_marked(place))
            for place, card in enumerate(cursor.cards)
        )
    prompt = table.prompt.text if game.waiting else ""
    return TableScene(
        title=table.setup.game.title,
        seats=lines,
        headline=f"{seats.all_do(state.winners, 'wins')}!" if match.over else display.headline,
        rows=tuple(CardRow(label, cards[-_LATEST_CARDS:]) for label, cards in display.rows if cards),
        board=PegBoard(display.peg_target, pegs) if display.peg_target and pegs else None,
        hand=hand,
        focus=cursor.focus if hand else None,
        prompt=game.keypad.pending or prompt,
        buttons=tuple(label for label, _ in game.controls.buttons()),
    )
