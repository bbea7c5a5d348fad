"""Who may say what once there are phones: the computer speaks only for those at it, and a phone only for its game."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.english import listed
from accessible_cards.room.places import Place, Places
from accessible_cards.room.roll_call import may_act
from accessible_cards.table.kit.dialogue import Refusal
from accessible_cards.table.talking.conversation import Message, Reply, Source
from accessible_cards.table.talking.table import Table

FOR_THE_COMPUTER = "That can be done only at the computer."


def refused(text: str, message: Message) -> Reply:
    audience = message.seat if message.source is Source.OWN_DEVICE else None
    return Reply([Announcement(text, cue=Cue(Sound.REFUSAL), audience=audience)], ok=False)


def expect_movable(table: Table, places: Places, message: Message, seat: int, place: Place) -> None:
    if message.source is Source.OWN_DEVICE and (place, places.of(seat)) != (Place.COMPUTER, Place.ASLEEP):
        raise Refusal(FOR_THE_COMPUTER)
    if seat in places.absent():
        name = table.setup.seats.names[seat]
        raise Refusal(f"{name} is not playing. First say: {name} is back.")
    if place is Place.COMPUTER and not table.setup.seats.dealt:
        raise Refusal("The computer cannot play real cards.")
    if place is Place.COMPUTER and places.at(Place.KEYBOARD, Place.PHONE, Place.ASLEEP) == [seat]:
        raise Refusal("The computer cannot play for everyone.")


def person_here(table: Table, places: Places) -> int:
    """Who an unnamed line at the computer comes from. Someone elsewhere, only if nobody is here."""
    here = places.here
    return next((seat for seat in (*may_act(table), table.person, *here) if seat in here), table.person)


def as_spoken_here(table: Table, places: Places, message: Message, *, trusted: bool) -> list[Message]:
    """A line at the computer, once for each seat that it speaks for. A `trusted` host may speak for any seat."""
    if not (table.seats.dealt and places.away and (first := next((each.first for each in message.senses), None))):
        return [message]
    command, here = first.command, places.here
    named = first.speaker if message.seat is None else message.seat
    if named is None and command == c.Pass() and (passing := [seat for seat in may_act(table) if seat in here]):
        return [replace(message, seat=seat) for seat in passing]
    if trusted:
        return [message]
    if not _needs_a_seat(table, command):
        return [replace(message, seat=person_here(table, places)) if here and named is None else message]
    seat = _speaker_here(table, places, command) if named is None else named
    if seat in places.away:
        how = c.PlaysAt(seat, keyboard=True).words(table.seats.names)
        raise Refusal(f"{table.setup.seats.owning(seat, 'hand')} is {places.of(seat).value}. To move it, say: {how}.")
    return [replace(message, seat=seat)]


def expect_fair_chance(table: Table, places: Places, message: Message) -> None:
    """A quick next move must not take the chance to call from someone who is still listening."""
    match, first = table.match, message.first
    state, seat = match.position.state, message.seat
    if not (first and match.dealing and seat is not None and match.dealing.closes_chance(state, seat, first.command)):
        return
    listening = (Place.PHONE, Place.ASLEEP, *(Place.KEYBOARD,) * (message.source is Source.OWN_DEVICE))
    if others := [each for each in may_act(table) if each != seat and places.of(each) in listening]:
        raise Refusal(f"{listed(map(table.setup.seats.subject, others))} can still call, so wait a moment.")


def _needs_a_seat(table: Table, command: c.Command) -> bool:
    if isinstance(command, c.Query):
        return command.private
    for_the_table = isinstance(command, c.Control | c.Next | c.Hold | c.CarryOn | c.Attendance)
    return not (for_the_table or (isinstance(command, c.Yes | c.No) and table.match.over))


def _speaker_here(table: Table, places: Places, command: c.Command) -> int:
    match, likeliest = table.match, None
    if isinstance(command, c.Move):
        likeliest = match.rules.speaker(match.position.state, command)
    elif isinstance(command, c.Undo):
        likeliest = next((step.by for step in reversed(match.timeline.steps) if step.by in places.here), None)
    return likeliest if likeliest is not None and likeliest in places.here else person_here(table, places)
