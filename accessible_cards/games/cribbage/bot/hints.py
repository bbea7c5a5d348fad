"""Why a discard or a card is a good one, in terms that a player can check, and what the best discard was."""

from accessible_cards.cards import Card, Cards, Rank, without
from accessible_cards.commands import Move
from accessible_cards.english import a_rank, listed, number_words, of_a_rank
from accessible_cards.games.cribbage.bot.board import is_ours, needs
from accessible_cards.games.cribbage.bot.discards import Option, best_option, options, prospects
from accessible_cards.games.cribbage.bot.pegging import current_count, unseen_ranks
from accessible_cards.games.cribbage.scoring import LIMIT, pips, score_play, total_of
from accessible_cards.games.cribbage.state import Cribbage, Discard
from accessible_cards.table.kit.view import View

_NOTICEABLE = 0.1


def thrown_words(thrown: Cards, hand: Cards) -> str:
    """Suits are given only where the hand has another of that rank."""
    kept = {card.rank for card in without(hand, thrown)}
    if len(thrown) == 2 and thrown[0].rank is thrown[1].rank not in kept:
        return f"the {of_a_rank(2, thrown[0].rank)}"
    return listed(f"the {card.words if card.rank in kept else card.rank.word}" for card in thrown)


def discard_hint(view: View[Cribbage], chosen: Option, options: list[Option]) -> str:
    ours = is_ours(view, view.state.dealer)
    keeps = f"your hand should score about {number_words(round(chosen.hand))}"
    richest = max(options, key=lambda option: option.hand)
    if max(option.points for option in options) - chosen.points > 3 * _NOTICEABLE:
        reason = "at this score it gives the best chance of the game"
    elif richest.hand - chosen.hand < _NOTICEABLE:
        reason = f"that keeps your best hand, worth about {number_words(round(chosen.hand))}"
    elif chosen.crib - richest.crib > _NOTICEABLE:
        reason = f"{keeps}, and it {'helps your crib' if ours else 'gives their crib less'}"
    elif chosen.pegging > richest.pegging:
        reason = f"{keeps}, and it pegs well"
    else:
        reason = f"{keeps}, and it suits the score"
    return f"Discard {thrown_words(chosen.thrown, view.hand)}: {reason}."


def lay_hint(view: View[Cribbage], card: Card) -> str:
    return f"Lay your {card.rank.word}: {_lay_reason(view, card)}."


def _lay_reason(view: View[Cribbage], card: Card) -> str:
    count, rank = current_count(view), card.rank.value
    total = count.total + pips(rank)
    scored = score_play([*(each.rank for each in view.state.pile), rank], total)
    others = {each.rank.value for each in view.hand if each.rank <= count.highest} - {rank}
    if total_of(scored) >= needs(view)[0]:
        return "it pegs out and wins the game"
    if scored:
        return f"it pegs {number_words(total_of(scored))}, for {listed(each.reason for each in scored)}"
    if not others:
        return "nothing else goes" if len({each.rank for each in view.hand}) > 1 else "you hold nothing else"
    if sum(view.state.counts) == len(view.hand):
        return "nobody else has a card, so the play is yours to finish"
    risk = _scoring_replies(view, rank)
    if not risk:
        return "no reply can score on it, except a go" if total > LIMIT - 10 else "no reply can score on it"
    if answer := _answer(view, card):
        return answer
    if any(count.points[other] and _scoring_replies(view, other) for other in others):
        return "taking the points now could give more back"
    if not count.total and total < 5:
        return "nobody can make fifteen on it"
    if risk < min(_scoring_replies(view, other) for other in others):
        return "it leaves the fewest cards that score in reply"
    if count.total < 15 < total:
        return "it takes the count past fifteen"
    if total > LIMIT - 10:
        return f"it makes {total}, which may win the go"
    kept = without(view.hand, (card,))
    if all(each.rank <= rank for each in kept):
        return "it saves your lower cards for the go"
    return f"it keeps your {listed(dict.fromkeys(each.rank.word for each in sorted(kept)))} to score with later"


def _scoring_replies(view: View[Cribbage], rank: int) -> int:
    after = current_count(view).after(rank)
    return sum(left for reply, left in unseen_ranks(view).items() if reply <= after.highest and after.points[reply])


def _answer(view: View[Cribbage], card: Card) -> str | None:
    """A trap: the likeliest scoring reply that we could score on in turn."""
    if len(view.state.scores) > 2:
        return None
    after, unseen = current_count(view).after(card.rank.value), unseen_ranks(view)
    for reply in sorted(unseen, key=unseen.__getitem__, reverse=True):
        if unseen[reply] and reply <= after.highest and after.points[reply]:
            then = after.after(reply)
            for answer in without(view.hand, (card,)):
                if answer.rank <= then.highest and then.points[answer.rank] >= after.points[reply]:
                    points = number_words(then.points[answer.rank])
                    yours = f"your {'other ' * (answer.rank is card.rank)}{answer.rank.word}"
                    return f"if the reply is {a_rank(Rank(reply))}, {yours} pegs {points}"
    return None


_TOO_CLOSE = 0.05
_SAME_CHANCE = 0.005
_SMALL_LOSS = 0.3


def coach(view: View[Cribbage], move: Move) -> str | None:
    if not isinstance(move, Discard) or not view.moves or not isinstance(view.moves[0], Discard):
        return None
    found = options(view)
    made = next((option for option in found if _is_named(option.thrown, move.cards)), None)
    if not made:
        return None
    best = best_option(view, found)
    loss = best.points - made.points
    if made is best:
        return "That was the best discard."
    better = thrown_words(best.thrown, view.hand)
    if loss < _TOO_CLOSE:
        if prospects(view, best) - prospects(view, made) < _SAME_CHANCE:
            return "That was as good as any discard."
        return f"That was good for points, but at this score discarding {better} wins more often."
    praise = "Close. " if loss < _SMALL_LOSS else ""
    points = f"{loss:.1f}".removesuffix(".0")
    by = f"{points} point{'' if points == '1' else 's'}"
    return f"{praise}Best was to discard {better}: {by} better on average, mostly {where_better(best, made)}."


def _is_named(thrown: Cards, named: Cards) -> bool:
    """A player may give only the rank of a card."""
    return len(thrown) == len(named) and any(
        all(card.could_be(name) for card, name in zip(order, named, strict=True)) for order in (thrown, thrown[::-1])
    )


def where_better(best: Option, made: Option, whose: str = "your") -> str:
    gains = {
        f"in {whose} hand": best.hand - made.hand,
        "in the crib": best.crib - made.crib,
        "in the pegging": best.pegging - made.pegging,
    }
    return max(gains, key=gains.__getitem__)
