"""All that one phone is sent of a game. It comes from that seat's view, and from announcements that it may hear."""

from collections.abc import Iterable
from typing import Any

from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.cards import Card
from accessible_cards.commands import Lay
from accessible_cards.english import capital, card_names, counted
from accessible_cards.room.places import Place
from accessible_cards.room.room import Room
from accessible_cards.table.dialogue import Wants
from accessible_cards.table.view import TableView
from accessible_cards.ui.phone.link import Data

MOST_MISSED = 8
_LATEST_CARDS = 8
_CARD_WANTS = (Wants.CARD, Wants.SUITED_CARD, Wants.CARD_AND_MAYBE_SUIT)


def lines_for(seat: int, said: Iterable[Announcement]) -> list[Data]:
    return [
        {
            "text": each.text,
            "public": each.audience is None,
            "sound": each.cue and {"name": each.cue.sound, "pan": each.cue.pan, "height": each.cue.height},
        }
        for each in said
        if each.audience in (None, seat) and each.text
    ]


def missed(room: Room, seat: int, seen: int) -> list[Announcement]:
    """The latest news, and what was vital before it, in brief."""
    audible = [each for each in room.history[seen:] if each.audience in (None, seat) and each.brief]
    earlier, latest = audible[:-MOST_MISSED], audible[-MOST_MISSED:]
    vital = [each for each in earlier if each.urgency is Urgency.VITAL][-MOST_MISSED // 2 :]
    skipped = f", leaving out {counted(len(earlier) - len(vital), 'line')}" if len(earlier) > len(vital) else ""
    text = " ".join(each.brief for each in (*vital, *latest))
    return [Announcement(f"While you were away{skipped}: {text}", audience=seat)] if audible else []


def is_due(room: Room, seat: int) -> bool:
    """On the board it is never anyone's turn."""
    return seat in room.awaited and room.view(seat).prompt.wants is not Wants.NAME


def prompt_for(room: Room, seat: int) -> list[Announcement]:
    view, prompt = room.view(seat), room.view(seat).prompt
    if not is_due(room, seat):
        waits = view.waits_for_person or view.paused
        return [Announcement(_status(room, view), audience=seat if view.over else None)] if waits else []
    cue = Cue(Sound.CALL if prompt.wants is Wants.CALL else Sound.YOUR_TURN)
    return [Announcement(_status(room, view), cue=cue, audience=seat), Announcement(prompt.private, audience=seat)]


def table_for(room: Room, seat: int) -> Data:
    view, seats = room.view(seat), room.setup.seats
    prompt, due, winners = view.prompt, is_due(room, seat), view.state.winners
    acting = due or view.state.stopped or view.paused or view.asking or (not seats.dealt and view.waits_for_person)
    playable = {move.card for move in view.moves if isinstance(move, Lay)}
    laying = due and prompt.wants in _CARD_WANTS and not view.asking
    choices = [*(("yes", "no") if view.offering else ()), *(prompt.choices if acting else ())]
    return {
        "type": "table",
        "game": room.game_id,
        "step": view.step,
        "seen": len(room.history),
        "title": room.setup.game.title,
        "name": seats.names[seat],
        "dealt": seats.dealt,
        "due": due,
        "minded": room.places.of(seat) is Place.COMPUTER,
        "status": room.consent.question or _status(room, view),
        "headline": seats.win(winners) if view.over else view.display.headline,
        "rows": [f"{label}: {card_names(cards[-_LATEST_CARDS:])}." for label, cards in view.display.rows if cards],
        "names": seats.names,
        "players": [_player(room, view, each) for each in seats.clockwise],
        "inLives": bool(int(view.house.get("lives", 0))),
        "hand": [_card(card, card in playable if laying else None) for card in view.hand],
        "wants": prompt.wants.name.lower() if acting and not (view.asking and prompt.choices) else "",
        "choices": list(dict.fromkeys((*choices, *(move.words() for move in room.late_calls(seat))))),
        "space": prompt.space if acting else "",
        "picking": {"count": prompt.picking.count, "line": prompt.picking.line},
    }


def _status(room: Room, view: TableView[Any]) -> str:
    seats, text, awaited = room.setup.seats, view.prompt.text, room.awaited
    if view.state.stopped or view.paused or view.asking:
        return text
    only_a_name = text == f"{seats.names[view.turn]}."
    if view.seat in awaited:
        return "Your turn." if only_a_name else capital(text.removeprefix(f"{seats.names[view.seat]}, "))
    if not seats.dealt and not only_a_name:
        return text
    together = view.prompt.wants in (Wants.CALL, Wants.MARKED_CARDS)
    if seats.dealt and awaited and (together or room.places.of(awaited[0]) is Place.ASLEEP):
        return room.roll_call.waiting_for(awaited)
    return f"{seats.names[view.turn]}'s turn."


def _player(room: Room, view: TableView[Any], seat: int) -> str:
    place = room.places.of(seat)
    notes = (
        view.standings[seat],
        "dealer" if seat == view.state.dealer and room.setup.game.dealing else "",
        place.value if place in (Place.ASLEEP, Place.COMPUTER) and seat not in view.state.company.left else "",
    )
    return ": ".join(filter(None, (room.setup.seats.names[seat], ", ".join(filter(None, notes)))))


def _card(card: Card, goes: bool | None) -> Data:
    return {"name": card.words, "code": card.code, "rank": card.rank.value, "suit": card.suit, "goes": goes}
