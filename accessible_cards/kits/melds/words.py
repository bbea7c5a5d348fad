"""The phrases that games of melds share, how a hand is read out, and a hand to be counted away from a game."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from accessible_cards.cards import Card, Cards, Order, Rank, by_rank
from accessible_cards.commands import About, Instead, No, Query, Topic
from accessible_cards.english import capital, card_names, grouped_by_suit, listed, number_words, of_a_rank
from accessible_cards.kits.melds.arranging import Arrangement, Meld, arrange, needs_suits
from accessible_cards.kits.melds.reading import HAND, Hand, read_hand
from accessible_cards.kits.melds.referee import too_many
from accessible_cards.kits.melds.state import Discard, Draw, Holds, NoMore, PickUp, Take
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.normalise import LONGEST_LINE, normalise, respacings
from accessible_cards.table.kit.game import DealtKey

THROWS = "(discard|discards|discarding|throw|throws|throwing|throw away|get rid of)"
LEFT = "[left|left over|over|[of|in] deadwood] [after laying off]"
_LONGEST_LISTED = 5
_TAKES = "(take|takes|taking|pick up|have)"
_HAS = "{seat} (has|has got|s got)"
_HOLDS = "(holds|hold|holding|is holding|is left with|was left with|is caught with)"


def _recounted(seat: int, points: int, was: int | None = None) -> Instead | None:
    """Two small numbers may be cards."""
    return Instead(Holds(seat, points)) if was is None or max(was, points) > 10 else None


KEYS = (DealtKey("f", "take"), DealtKey("l", "what's left over"))
PHRASES = (
    Phrase(
        Draw,
        "draw",
        "(draws|drawing)",
        "draw (1|a card|a new card)",
        "([a] new card|[the] stock)",
        "[draw|take|pick up] [1|a card] (from|off) the (stock|pack|deck)",
    ),
    Phrase(
        Take,
        "take",
        "(takes|taking|pick it up)",
        f"{_TAKES} (it|that|that 1|that card)",
        f"{_TAKES} the (discard|face up card|top card|up card|upcard|wild card|wild)",
    ),
    Phrase(Take, "(take|takes|taking|pick up) {card}"),
    Phrase(PickUp, "pick up", "(take|pick up) a card", "pick 1 up"),
    Phrase(Discard, f"{THROWS} {{card}}", "throw {card} away"),
    Phrase(
        Holds,
        f"[{{seat}}] {_HOLDS} {{points:signed}} [point|points] {LEFT}",
        f"[{_HAS}] {{points:number}} [point|points] (left over|over|[of|in] deadwood|[left] after laying off)",
        "{points:number} (point|points)",
    ),
    Phrase(
        lambda seat=None: Holds(seat, 0),
        f"[{{seat}}] ({_HOLDS}|has) (nothing|none) {LEFT}",
        "nothing (left|left over|over)",
    ),
    Phrase(Holds.of, f"[{{seat}}] {_HOLDS} {{hand}} {LEFT}", f"{_HAS} {{hand}} {LEFT}", doubt=1, slots=HAND),
    Phrase(lambda hand: Holds.of(hand) if hand.size > 1 or hand.wilds else None, "{hand}", doubt=2, slots=HAND),
    Phrase(_recounted, "{seat}'s (hand|count) (was|should have been) [really] {points:number}"),
    Phrase(_recounted, "{seat}'s {was:number} (was|should have been) [really] {points:number}"),
    Phrase(NoMore, "that's all", "(that's it|that's the lot|no more|done)"),
    Phrase(No, "leave it", "I don't want it"),
    Phrase(
        lambda card=None: Query(Topic.HINT),
        "(should|shall) I (take|draw|pass|knock|go out|discard|throw|keep) [it|that|{card}] [now|yet]",
        "do I (need|want) (it|that|{card})",
    ),
    Phrase(lambda card=None: Query(Topic.OPTIONS), "(can|could|may) I (take|discard|throw) (it|that|{card})"),
    Phrase(partial(About, Topic.LAST), "what did {seat} (discard|throw [away])"),
    Phrase(partial(Query, Topic.LAST), "what did I (discard|throw [away])"),
    Phrase(partial(Query, Topic.COUNTS), "how many [cards] [are] [there] [left] in the (stock|pack|deck)"),
    Phrase(partial(Query, Topic.TOP), "(what's|what is|what was) [the] (face up [card]|up card|upcard|[last] discard)"),
    Phrase(partial(Query, Topic.LAID), "(what's|what has) been (discarded|thrown [away])", "[the] discards"),
)


def by_ranks(cards: Iterable[Card]) -> str:
    """Pairs are easy to hear: "two of clubs, sevens of hearts and spades"."""
    parts = []
    for rank, group in groupby(by_rank(cards), key=lambda card: card.rank):
        alike = tuple(group)
        if len(alike) > 1 and len({*alike}) == 1:
            parts.append(of_a_rank(len(alike), rank) + (f" of {alike[0].suit.word}" if alike[0].suit else ""))
        elif len(alike) == len({*alike}) > 1 and all(card.suit for card in alike):
            parts.append(f"{rank.plural} of {listed(card.suit.word for card in alike if card.suit)}")
        else:
            parts += (card.words for card in alike)
    return ", ".join(parts)


def meld_words(meld: Meld, *, suits: bool = False) -> str:
    naturals, wilds = meld
    if not naturals:
        return f"{number_words(len(wilds))} wild cards"
    first, last = naturals[0], naturals[-1]
    if not meld.is_run:
        text = by_ranks(naturals) if suits or len(naturals) == 1 else of_a_rank(len(naturals), first.rank)
    elif len(naturals) > _LONGEST_LISTED and last.rank - first.rank < len(naturals):
        text = f"a run from the {first.rank.word} up to the {last.words}"
    elif wilds:
        text = f"the {listed((*(card.rank.word for card in naturals[:-1]), last.words))}"
    else:
        text = ", ".join((*(card.rank.word for card in naturals[:-1]), last.words))
    return text + (
        f" with {'a wild card' if len(wilds) == 1 else f'{number_words(len(wilds))} wild cards'}" if wilds else ""
    )


def melds_in(hand: Arrangement, *, suits: bool = False) -> str:
    return " ".join(f"{capital(meld_words(meld, suits=suits))}." for meld in hand.melds)


def left_over(hand: Arrangement, wild: Rank | None = None, order: Order = Order.RANK) -> str:
    if not hand.left:
        return "Nothing left over."
    naturals = [card for card in hand.left if card.rank is not wild]
    wilds = "".join(f" And the {card.words}, which is wild." for card in hand.left if card.rank is wild)
    if order is Order.SUIT and len(naturals) > 2:
        return f"{hand.points} left over. {grouped_by_suit(naturals)}.{wilds}"
    return f"{hand.points} left over: {by_ranks(naturals)}.{wilds}" if naturals else f"{hand.points} left over.{wilds}"


def read_out(hand: Arrangement, wild: Rank | None = None, order: Order = Order.RANK, *, suits: bool = False) -> str:
    laid_off = f" Laid off: {card_names(hand.laid_off)}." if hand.laid_off else ""
    return f"{melds_in(hand, suits=suits) or 'No melds.'}{laid_off} {left_over(hand, wild, order)}"


def what_it_makes(card: Card, hand: Cards, wild: Rank | None) -> str:
    """The meld that one more card would be in, if it would lessen what is left over or add to a meld."""
    before, after = arrange(hand, wild), arrange((*hand, card), wild)
    new = [meld for meld in after.melds if card in meld.cards and meld not in before.melds]
    return meld_words(new[0]) if new and after.points <= before.points else ""


def hand_in(line: str, how: str) -> Hand:
    """Raises ValueError with a sentence to be spoken."""
    words = normalise(line) if len(line) <= LONGEST_LINE else ""
    if not (hand := next(filter(None, map(read_hand, (words, *respacings(words, set())))), None)):
        raise ValueError(f"I cannot read that as cards, so {how}.")
    return hand


def expect_countable(cards: Cards, wild: Rank | None, packs: int) -> None:
    if reason := too_many(cards, packs):
        raise ValueError(f"{reason[:-1]}, so change one of them.")
    if needs_suits(cards, wild):
        raise ValueError("There may be a run among those, so give each card its suit.")
