"""Which move is meant when a card or a place is left out, or a card is named by its rank alone."""

from collections.abc import Sequence
from dataclasses import replace

from accessible_cards.cards import Card, Cards, Rank
from accessible_cards.commands import Command, Lay, NameSuit, Said, Yes
from accessible_cards.english import a_rank, capital, card_names
from accessible_cards.games.patience.layout import COLUMNS, HOME, numbered
from accessible_cards.games.patience.rules import colour, needs, places_for, refusal, whereabouts
from accessible_cards.games.patience.state import ANY_COLUMN, AT_HOME, COLUMN_NAMES, IT, SPACE, WASTE, Put, Tableau, To
from accessible_cards.games.patience.words import onto
from accessible_cards.table.kit.dialogue import Ask, Prompt, Question, offer


class _EitherWay(Question):
    def prompt(self, names: Sequence[str]) -> Prompt:
        """The later answers are only other ways to give the first ones."""
        whole = super().prompt(names)
        return replace(whole, offers=whole.offers[: len(set(self.answers.values()))])


def meant(state: Tableau, what: Card | str, place: Card | str | None) -> Put:
    """Raises `Ask` where the choice matters. A move that is not allowed is left for the rules to explain."""
    cards = _cards_called(state, what)
    if isinstance(place, Card) and place.suit and place in state.built(place.suit)[-1:]:
        place = AT_HOME if any(card.suit is place.suit for card in cards) else place
    if not (ways := {card: targets for card in cards if (targets := _targets(state, card, place))}):
        _offer_columns(state, what, place)
        return _not_allowed(state, what, cards, place)
    useful = [card for card in ways if any(move.card == card for move in state.useful)]
    card, *others = useful or ways
    if others:
        moves = {each: (Said(_likeliest(state, each, ways[each])),) for each in (card, *others)}
        answers: dict[Command, tuple[Said, ...]] = {Lay(each): move for each, move in moves.items()}
        if len({each.suit for each in moves}) == len(moves):
            answers |= {NameSuit(each.suit): move for each, move in moves.items() if each.suit}
        raise Ask(_EitherWay(f"The {card_names(moves, 'or')}?", answers))
    move = _obvious(state, card, ways[card])
    if place is None and _is_home(state, card) and move not in state.useful:
        raise Ask(offer(f"The {card.words} is home. Bring it back, {onto(move.place)}?", Said(move)))
    return move


def _is_home(state: Tableau, card: Card) -> bool:
    return bool(card.suit and card in state.built(card.suit))


def _answers_to(card: Card, name: Card | str) -> bool:
    return card.could_be(name) if isinstance(name, Card) else name == f"{colour(card)} {card.rank.word}"


def _cards_called(state: Tableau, what: Card | str) -> Cards:
    if what == IT:
        return (state.just_heard,) if state.just_heard else ()
    if what == WASTE:
        return state.waste[-1:]
    if what in COLUMN_NAMES:
        return state.columns[COLUMN_NAMES.index(what)].cards
    return tuple(card for card in state.in_reach if _answers_to(card, what))


def targets_for(state: Tableau, card: Card) -> list[int]:
    """But for moving a king from one empty column to another."""
    settled = card.rank is Rank.KING and any(not under and cards[:1] == (card,) for under, cards in state.columns)
    return [each for each in places_for(state, card) if each == HOME or not settled]


def _targets(state: Tableau, card: Card, place: Card | str | None) -> list[int]:
    if place is None:
        return targets_for(state, card)
    targets = places_for(state, card)
    called = [each for each in targets if _is_called(state, each, place)]
    # "Five of hearts to three" can only mean the column.
    return called or [each for each in targets if each != HOME and Card(Rank(each + 1)) == place]


def _is_called(state: Tableau, target: int, place: Card | str) -> bool:
    if target == HOME:
        return place == AT_HOME
    cards = state.columns[target].cards
    return place in (COLUMN_NAMES[target], ANY_COLUMN) or (_answers_to(cards[-1], place) if cards else place == SPACE)


def _offer_columns(state: Tableau, what: Card | str, place: Card | str | None) -> None:
    """For "three to one", which makes no sense as cards."""
    source, target = (_as_a_column(each) for each in (what, place))
    if source is not None and target is not None:
        for card in (card for card in state.columns[source].cards if target in places_for(state, card)):
            raise Ask(offer(f"Column {source + 1} to column {target + 1}?", Said(state.putting(card, target))))


def _as_a_column(name: Card | str | None) -> int | None:
    return name.rank - 1 if isinstance(name, Card) and not name.suit and name.rank - 1 in COLUMNS else None


def _likeliest(state: Tableau, card: Card, targets: list[int]) -> Put:
    moves = [state.putting(card, target) for target in targets]
    return next((move for move in state.useful if move in moves), moves[0])


def _obvious(state: Tableau, card: Card, targets: list[int]) -> Put:
    if HOME not in targets:
        return _likeliest(state, card, targets)
    home, *across = (state.putting(card, target) for target in targets)
    in_a_run = any(card in column.cards[1:] for column in state.columns)
    if not across or in_a_run or state.layout.is_spare(*numbered((card,))):
        return home
    place = across[0].place
    rank = Card(place.rank) if isinstance(place, Card) else SPACE
    answers: dict[Command, tuple[Said, ...]] = {To(AT_HOME): (Said(home),)}
    answers |= dict.fromkeys(map(To, (place, COLUMN_NAMES[targets[1]], ANY_COLUMN, rank)), (Said(across[0]),))
    raise Ask(_EitherWay(f"Home, or {onto(place)}?", answers | {Yes(): (Said(home),)}))


def _not_allowed(state: Tableau, what: Card | str, cards: Cards, place: Card | str | None) -> Put:
    if not cards:
        raise refusal(_missing(state, what))
    if place in (None, ANY_COLUMN):
        raise refusal(f"The {card_names(cards)} have nowhere to go." if cards[1:] else nowhere(state, cards[0]))
    if place == AT_HOME or (isinstance(place, Card) and place.suit):
        return Put(cards[-1], place)
    if (target := next((each for each in COLUMNS if place and _is_called(state, each, place)), None)) is None:
        ending = a_rank(place.rank) if isinstance(place, Card) else f"a {place}"
        raise refusal("No column is empty." if place == SPACE else f"No column ends in {ending}.")
    return Put(cards[-1], COLUMN_NAMES[target])


def _missing(state: Tableau, what: Card | str) -> str:
    if isinstance(what, Card):
        return whereabouts(state, what) if what.suit else f"No {what.words} is showing."
    if what == WASTE or what in COLUMN_NAMES:
        return f"{capital('the waste' if what == WASTE else what)} is empty."
    return "Name a card, or say turn." if what == IT else f"No {what} is showing."


def nowhere(state: Tableau, card: Card) -> str:
    if _is_home(state, card):
        return f"The {card.words} is home already."
    if card not in state.in_reach or any(card in column.cards[1:] for column in state.columns):
        return whereabouts(state, card) + " It has nowhere else to go." * (card in state.in_reach)
    if places_for(state, card):
        return f"The {card.words} already starts a column."
    return f"The {card.words} has nowhere to go. It needs {needs(card)}."
