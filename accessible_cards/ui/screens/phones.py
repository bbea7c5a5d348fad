"""The menu for phones: the address and the code, where each person sits, and moving a seat."""

from collections.abc import Callable, Sequence
from functools import partial

from accessible_cards.commands import PlaysAt
from accessible_cards.english import capital
from accessible_cards.room.places import Place
from accessible_cards.room.room import Room
from accessible_cards.ui.app import App
from accessible_cards.ui.phone.address import PhonesError
from accessible_cards.ui.screens.menu import Item, Menu, ask


class PhonesMenu(Menu):
    invites = True


def open_phones_menu(app: App, own_items: Callable[[], Sequence[Item]]) -> None:
    try:
        app.start_phones()
    except PhonesError as error:
        app.refuse(str(error))
        return

    def stop(*, forget: bool = False) -> None:
        if app.phones and forget:
            app.phones.memory.forget_all()
        app.stop_phones()
        app.tell("Phones are off, and forgotten." if forget else "Phones are off.")
        app.back()

    def forget() -> None:
        app.open(ask(app, "Stop phones, and make each need the code again?", partial(stop, forget=True)))

    shared = [
        Item("Address and code", app.invite, help="Hear again how to join."),
        Item("Stop phones", lambda: app.open(ask(app, "Stop phones?", stop)), help="Every seat goes to the keyboard."),
        Item("Forget every phone", forget),
    ]
    app.open(PhonesMenu(app, "Phones", lambda: [*own_items(), *shared]))


def seat_items(app: App, room: Room, send: Callable[[str], None]) -> list[Item]:
    seats = room.setup.seats

    def forget(seat: int) -> None:
        if app.phones:
            app.phones.seating.usher.forget(seats.names[seat])
        send(PlaysAt(seat, keyboard=True).words(seats.names))

    def offer(seat: int) -> None:
        labels = {Place.KEYBOARD: "Move to the keyboard", Place.COMPUTER: "Let the computer play"}
        places = [Place.KEYBOARD, Place.COMPUTER] if seats.dealt else [Place.KEYBOARD]
        helps = {Place.KEYBOARD: "Another phone then needs a yes to take it.", Place.COMPUTER: "Until they are back."}
        lines = {place: PlaysAt(seat, place is Place.KEYBOARD).words(seats.names) for place in places}
        items = [Item(labels[place], partial(send, lines[place]), help=helps[place]) for place in places]
        if app.phones and app.phones.memory.phone_of(name := seats.names[seat]):
            items.append(Item("Forget their phone", partial(forget, seat), help=f"If it is not really {name}'s."))
        app.open(Menu(app, capital(seats.names[seat]), lambda: items))

    return [Item(seats.names[seat], partial(offer, seat), room.places.of(seat).value) for seat in seats.people]
