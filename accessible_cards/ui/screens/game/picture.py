"""What the window shows of a game: the table's description, and what the keys are doing."""

from accessible_cards.ui.scene import BigTotalScene, CardRow, HeldCard, PegBoard, TableScene
from accessible_cards.ui.screens.game.controls import GameControls
from accessible_cards.ui.screens.game.hand_over import HandOver


def big_total(here: HandOver) -> BigTotalScene:
    view, table = here.view, here.view.table
    return (
        BigTotalScene("", table.headline) if view.over else BigTotalScene(table.headline, table.players[view.turn].name)
    )


def picture(here: HandOver, controls: GameControls) -> TableScene:
    view, table, cursor = here.view, here.view.table, controls.hand.cursor
    hand = tuple(
        HeldCard(each.card, each.goes is not False, cursor.is_marked(n), each.meld)
        for n, each in enumerate(table.cards)
    )
    prompt = view.prompt.text if view.waits_for_person or view.paused else ""
    return TableScene(
        title=here.room.setup.game.title,
        seats=tuple(table.players.values()),
        headline=table.headline,
        rows=tuple(
            CardRow(zone.heading, zone.face_up[-zone.latest :]) for zone in table.zones if zone.face_up or zone.covered
        ),
        board=PegBoard(table.target, table.pegs) if table.pegs else None,
        hand=hand,
        focus=cursor.focus if hand else None,
        prompt=controls.keypad.pending or prompt,
        buttons=tuple(label for label, _ in controls.buttons()),
    )
