"""All that one phone is sent of a game. It comes from that seat's view, and from announcements that it may hear."""

from collections.abc import Iterable
from typing import Any

from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.english import capital, card_names, counted
from accessible_cards.room.places import Place
from accessible_cards.room.room import Room
from accessible_cards.table.kit.dialogue import Awaited
from accessible_cards.table.kit.offers import Offer
from accessible_cards.table.kit.view import InReach, TableView
from accessible_cards.table.kit.zones import Shown
from accessible_cards.ui.phone.link import Data

MOST_MISSED = 8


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
    return seat in room.awaited and room.view(seat).prompt.waits_for is not Awaited.ANYONE


def prompt_for(room: Room, seat: int) -> list[Announcement]:
    view, prompt = room.view(seat), room.view(seat).prompt
    if not is_due(room, seat):
        waits = view.waits_for_person or view.paused
        return [Announcement(_status(room, view), audience=seat if view.over else None)] if waits else []
    if prompt.routine:
        return []
    cue = Cue(Sound.CALL if prompt.is_a_chance else Sound.YOUR_TURN)
    return [Announcement(_status(room, view), cue=cue, audience=seat), Announcement(prompt.private, audience=seat)]


def table_for(room: Room, seat: int) -> Data:
    view, seats = room.view(seat), room.setup.seats
    prompt, due, table = view.prompt, is_due(room, seat), view.table
    acting = due or view.state.stopped or view.paused or view.asking or (not seats.dealt and view.waits_for_person)
    choices = [*(("yes", "no") if view.offering else ()), *(prompt.choices if acting else ())]
    offers = [each for each in prompt.offers if each.slots] if acting and not view.asking else []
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
        "headline": table.headline,
        "rows": [_row(zone) for zone in table.zones if zone.face_up or zone.covered],
        "players": [_player(room, view, each) for each in table.players],
        "hand": list(map(_card, table.cards)),
        "offers": list(map(_offer, offers)),
        "chance": acting and prompt.is_a_chance,
        "questions": room.questions,
        "choices": list(dict.fromkeys((*choices, *(move.words() for move in room.late_calls(seat))))),
        "space": prompt.space if acting else "",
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
    together = view.prompt.waits_for in (Awaited.A_CALL, Awaited.EVERYONE)
    if seats.dealt and awaited and (together or room.places.of(awaited[0]) is Place.ASLEEP):
        return room.roll_call.waiting_for(awaited)
    return f"{seats.names[view.turn]}'s turn."


def _player(room: Room, view: TableView[Any], seat: int) -> str:
    place = room.places.of(seat)
    notes = (
        view.table.players[seat].standing,
        "dealer" if seat == view.state.dealer and room.setup.game.dealing else "",
        place.value if place in (Place.ASLEEP, Place.COMPUTER) and seat not in view.state.company.left else "",
    )
    return ": ".join(filter(None, (room.setup.seats.names[seat], ", ".join(filter(None, notes)))))


def _row(zone: Shown) -> str:
    return f"{zone.heading}: {card_names(zone.face_up[-zone.latest :])}." if zone.face_up else f"{zone.heading}."


def _card(held: InReach) -> Data:
    card = held.card
    about = {"name": card.words, "code": card.code, "rank": card.rank.value, "suit": card.suit}
    return about | {"goes": held.goes, "place": held.place}


def _offer(offer: Offer) -> Data:
    slots = [vars(slot) | {"options": [each._asdict() for each in slot.options]} for slot in offer.slots]
    return {
        "line": offer.line,
        "label": offer.label,
        "slots": slots,
        "describes": bool(offer.check),
        "unlike": offer.if_unlike,
    }
