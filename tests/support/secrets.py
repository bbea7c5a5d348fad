"""Secrecy, worked out from the zones alone, so that no game has to remember it."""

from dataclasses import is_dataclass, replace

from accessible_cards.cards import Card, Rank


def cards_in(value):
    if isinstance(value, Card):
        return [value]
    parts = vars(value).values() if is_dataclass(value) else value if isinstance(value, tuple) else ()
    return [card for part in parts for card in cards_in(part)]


def scrambled(position, seat, random, *, kept=(), left_alone=()):
    """The same position, but for every card that this seat cannot see. Kings stay put: a rule may show one."""
    hidden = position.hidden
    known = {*kept, *hidden.followed, *cards_in(position.state)}
    places = {name: list(zone.cards) for name, zone in hidden.zones.items() if name not in left_alone}
    unseen = {name: zone.covered if zone.in_sight_of(seat) else None for name, zone in hidden.zones.items()}
    slots = [
        (cards, index)
        for name, cards in places.items()
        for index, card in enumerate(cards[: unseen[name]])
        if card not in known and card.rank is not Rank.KING
    ]
    moved = random.sample([cards[index] for cards, index in slots], len(slots))
    for (cards, index), card in zip(slots, moved, strict=True):
        cards[index] = card
    hidden = hidden.put(**{name: tuple(cards) for name, cards in places.items()})
    if "pile" not in left_alone:
        memory = tuple(cards if owner == seat else () for owner, cards in enumerate(hidden.memory))
        hidden = replace(hidden, memory=memory, face_down=hidden.face_down + 1)
    return replace(position, hidden=hidden)
