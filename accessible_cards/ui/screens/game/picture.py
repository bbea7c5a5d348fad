"""What the window shows of a game."""

from accessible_cards.english import listed
from accessible_cards.ui.scene import BigTotalScene, CardRow, HeldCard, Peg, PegBoard, SeatLine, TableScene
from accessible_cards.ui.screens.game.controls import GameControls
from accessible_cards.ui.screens.game.hand_over import HandOver

_LATEST_CARDS = 8


def big_total(here: HandOver) -> BigTotalScene:
    view, seats = here.view, here.room.setup.seats
    if view.over:
        return BigTotalScene("", seats.win(view.state.winners))
    return BigTotalScene(view.display.headline, seats.names[view.turn])


def picture(here: HandOver, controls: GameControls) -> TableScene:
    view, seats = here.view, here.room.setup.seats
    state, display = view.state, view.display
    lines = tuple(
        SeatLine(
            seats.names[s],
            view.standings[s],
            s == view.turn and not view.over,
            s == state.dealer,
            s not in view.still_in,
        )
        for s in seats.clockwise
    )
    back = state.back_pegs or (0,) * len(seats)
    pegs = tuple(
        Peg(listed(seats.names[seat] for seat in track), max(state.scores[track[0]], 0), max(back[track[0]], 0))
        for track in display.tracks
    )
    cursor = controls.hand.cursor
    hand = tuple(
        HeldCard(card, controls.hand.looks_playable(card), cursor.is_marked(n)) for n, card in enumerate(cursor.cards)
    )
    prompt = view.prompt.text if view.waits_for_person or view.paused else ""
    return TableScene(
        title=here.room.setup.game.title,
        seats=lines,
        headline=seats.win(state.winners) if view.over else display.headline,
        rows=tuple(CardRow(label, cards[-_LATEST_CARDS:]) for label, cards in display.rows if cards),
        board=PegBoard(display.peg_target, pegs) if display.peg_target and pegs else None,
        hand=hand,
        focus=cursor.focus if hand else None,
        prompt=controls.keypad.pending or prompt,
        buttons=tuple(label for label, _ in controls.buttons()),
    )
