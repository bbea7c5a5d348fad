"""Which move is meant when a card or a place is left out, or a card is named by its rank alone."""

from collections.abc import Sequence
from dataclasses import replace

from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.commands import Command, Lay, Said, Yes
from accessible_cards.english import capital, card_names
from accessible_cards.games.patience.layout import COLUMNS, HOME, numbered
from accessible_cards.games.patience.rules import needs, places_for, refusal, whereabouts
from accessible_cards.games.patience.state import AT_HOME, COLUMN_NAMES, SPACE, WASTE, Put, Tableau, To
from accessible_cards.table.kit.dialogue import Ask, Prompt, Question


class _WhereTo(Question):
    def prompt(self, names: Sequence[str]) -> Prompt:
        """The later answers are only other ways to give the first two."""
        whole = super().prompt(names)
        return replace(whole, offers=whole.offers[:2])


def meant(state: Tableau, what: Card | str, place: Card | str | None) -> Put:
    """Raises `Ask` where the choice matters. A move that is not allowed is left for the rules to explain."""
    cards = _cards_called(state, what)
    if isinstance(place, Card) and place.suit and place in state.built(place.suit)[-1:]:
        place = AT_HOME if any(card.suit is place.suit for card in cards) else place
    ways = {card: targets for card in cards if (targets := _targets(state, card, place))}
    useful = [card for card in ways if any(move.card == card for move in state.useful)]
    if not ways:
        if place is None:
            raise refusal(_nowhere(state, cards))
        tops = (top for column in state.columns for top in column.cards[-1:])
        return Put(cards[-1], next((top for top in tops if isinstance(place, Card) and top.could_be(place)), place))
    card, *others = useful or ways
    if others:
        answers = {Lay(each): (Said(state.putting(each, ways[each][0])),) for each in (card, *others)}
        raise Ask(Question(f"The {card_names((card, *others), 'or')}?", dict(answers.items())))
    return _obvious(state, card, ways[card])


def _cards_called(state: Tableau, what: Card | str) -> Cards:
    if isinstance(what, str):
        cards = state.waste[-1:] if what == WASTE else state.columns[COLUMN_NAMES.index(what)].cards
        none = f"{capital('the waste' if what == WASTE else what)} is empty."
    else:
        cards = tuple(card for card in state.in_reach if card.could_be(what))
        none = whereabouts(state, what) if what.suit else f"No {what.rank.word} is showing."
    if not cards:
        raise refusal(none)
    return cards


def _targets(state: Tableau, card: Card, place: Card | str | None) -> list[int]:
    targets = places_for(state, card)
    if place is None:
        settled = card.rank is Rank.KING and any(not under and cards[:1] == (card,) for under, cards in state.columns)
        return [each for each in targets if each == HOME or not settled]
    if isinstance(place, str):
        return [each for each in targets if place in _names_of(state, each)]
    tops = {column: state.columns[column].cards[-1:] for column in COLUMNS if column in targets}
    on_it = [column for column, top in tops.items() if top and top[0].could_be(place)]
    # "Five of hearts to three" can only mean the column.
    return on_it or [column for column in tops if Card(Rank(column + 1)) == place]


def _names_of(state: Tableau, target: int) -> tuple[str, ...]:
    if target == HOME:
        return (AT_HOME,)
    return (COLUMN_NAMES[target],) if state.columns[target].cards else (COLUMN_NAMES[target], SPACE)


def _obvious(state: Tableau, card: Card, targets: list[int]) -> Put:
    moves = [state.putting(card, target) for target in targets]
    if HOME not in targets:
        return next((move for move in state.useful if move in moves), moves[0])
    in_a_run = any(card in column.cards[1:] for column in state.columns)
    if not targets[1:] or in_a_run or state.layout.is_spare(*numbered((card,))):
        return moves[0]
    (home, *across), place = moves, moves[1].place
    answers: dict[Command, tuple[Said, ...]] = {To(AT_HOME): (Said(home),)}
    for move, target in zip(across, targets[1:], strict=True):
        answers |= dict.fromkeys((To(move.place), To(COLUMN_NAMES[target])), (Said(move),))
    if isinstance(place, Card):
        answers[To(Card(place.rank))] = (Said(across[0]),)
    where = f"on the {place.words}" if isinstance(place, Card) else f"to {place}"
    raise Ask(_WhereTo(f"Home, or {where}?", answers | {Yes(): (Said(home),)}))


def _nowhere(state: Tableau, cards: Cards) -> str:
    if cards[1:]:
        return f"The {card_names(cards)} have nowhere to go."
    if places_for(state, cards[0]):
        return f"The {cards[0].words} already starts a column."
    return f"The {cards[0].words} has nowhere to go. It needs {needs(cards[0])}."
