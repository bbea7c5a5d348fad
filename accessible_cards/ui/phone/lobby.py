"""What a phone is told of whose it is, and which seats it may ask for."""

from functools import partial

from accessible_cards.english import listed
from accessible_cards.room.places import Place
from accessible_cards.table.kit.seats import LONE_PLAYER
from accessible_cards.ui.phone.link import Data
from accessible_cards.ui.phone.menus import Item, Menu
from accessible_cards.ui.phone.usher import Usher
from accessible_cards.ui.phone.visit import Visit


def lobby_for(usher: Usher, phone: str) -> Data:
    room, owner = usher.room, usher.memory[phone].owner
    heading, note, free, more = "No game has been started yet.", "", [], {"games": "Start a game"}
    if room:
        holders, seats = usher.table[1], room.setup.seats
        own, company = holders.own_seat(phone), room.view().state.company
        people = [seat for seat in seats.people if seat not in company.left or seat == own]
        taken = [seat for seat in people if usher.place(seat) is Place.PHONE and seat != own]
        free = [seats.names[seat] for seat in people if seat not in taken]
        heading = "Who are you?" if free else "Every seat is taken."
        more = {"games": "Start a game"} if room.view().over else {}
        note = f"On other phones: {listed(seats.names[seat] for seat in taken)}. " if taken else ""
        if owner and not any(usher.memory.belongs(phone, seats.names[seat]) for seat in seats.people):
            heading = f"{owner} is not in this game."
            note += "Choose a name to lend this phone for one game." * bool(free)
            full = len(seats) - len(company.left) >= room.setup.game.players[-1]
            more |= {} if room.view().over or full else {"join": "Join this game"}
        elif own is not None and holders.phone_at(own):
            heading, note = "Your seat is on another phone.", f"Choose {seats.names[own]} to take it back."
        elif owner:
            note += f"This is {owner}'s phone."
    if usher.request and usher.request.phone == phone:
        heading, free, more = "Waiting for a yes.", [], {"withdraw": "Never mind"}
        name = usher.request.name
        could_keep = not (usher.request.keep or name == LONE_PLAYER or usher.memory.belongs(phone, name))
        note = "" if name == LONE_PLAYER else f"You asked for {name}'s seat{', for this game' * could_keep}."
        more |= {"keep": "This is my own phone, so keep it"} if could_keep else {}
    return {
        "type": "lobby",
        "playing": bool(room),
        "heading": heading,
        "note": note.strip(),
        "free": free,
        "more": list(map(list, more.items())),
        "question": usher.knock_for(phone),
    }


def whose_phone(usher: Usher, visit: Visit, seat: int | None) -> Menu:
    phone, items = visit.link.phone, []

    def confirmed(label: str, question: str, note: str, *, disown: bool) -> Item:
        back = partial(whose_phone, usher, visit, seat)
        answers = Item("No", back), Item("Yes", partial(usher.stand, phone, disown=disown))
        return Item(label, lambda: Menu(question, answers, note, back))

    owner, names = usher.memory[phone].owner, usher.room.setup.seats.names if usher.room else ()
    if seat is None:
        taken = usher.room.places.at(Place.PHONE) if usher.room else ()
        items += [Item(f"Ask for {names[each]}'s seat", partial(usher.sit, visit, names[each])) for each in taken]
    else:
        items.append(confirmed("Give up this seat", "Give up this seat?", "It goes to the keyboard.", disown=False))
        if names[seat] != LONE_PLAYER and not usher.memory.belongs(phone, names[seat]):
            items.append(Item(f"Make this {names[seat]}'s phone", partial(usher.ask, visit, seat, keep=True)))
    if owner and (seat is None or usher.memory.belongs(phone, names[seat])):
        cost = "It gives up any seat, and needs a yes to take one again."
        items.append(confirmed(f"This is not {owner}'s phone", f"Forget that it is {owner}'s?", cost, disown=True))
    note = f"It is {owner}'s phone." if owner else "It is nobody's phone yet."
    return Menu("Whose phone", items, note)
