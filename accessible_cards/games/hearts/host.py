"""How Hearts is spoken of."""

from collections.abc import Iterable, Sequence

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.cards import Card, Cards, Rank, Suit
from accessible_cards.english import capital, card_names, counted, listed, number_words
from accessible_cards.games.hearts import rules as r
from accessible_cards.games.hearts.referee import HeartsReferee
from accessible_cards.games.hearts.rules import ALL_POINTS, PASSED, QUEEN, Hearts, HeartsRules, PassCards, points
from accessible_cards.kits.tricks.host import RECKON, TrickHost
from accessible_cards.kits.tricks.rules import Taken
from accessible_cards.kits.tricks.words import Took
from accessible_cards.table.kit.dialogue import Answers, Ask, Awaited, Prompt, Question, Refusal
from accessible_cards.table.kit.events import Event, Won
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Settled
from accessible_cards.table.kit.offers import A_CARD, NUMBER, YES_OR_NO, Kind, Offer, Slot, saying
from accessible_cards.table.kit.view import View

_WAYS = {"left": "to the left", "right": "to the right", "across": "across"}
_PASS = Offer(
    "pass {cards}",
    (Slot(Kind.CARDS, least=PASSED, most=PASSED),),
    "Pass",
    "{mark} marks a card, and {choose} passes the three marked.",
)
_OUTCOMES = (
    Offer("{seat} took {number}", (NUMBER,), "Took points"),
    Offer("{seat} shot the moon", (), "Shot the moon"),
)


def _counted_as(card: Card) -> int:
    """While points are being given, "the queen" and "three hearts" are sums and not cards."""
    if card.could_be(QUEEN):
        return points([QUEEN])
    return card.rank if card.suit is Suit.HEARTS and Rank.TWO <= card.rank <= Rank.TEN else 0


class HeartsHost(TrickHost[Hearts]):
    IF_VOID = "If you have none, any other will do."
    lowest_wins = True
    rules: HeartsRules
    referee = HeartsReferee

    def prompt(self, view: View[Hearts]) -> Prompt:
        state, seat = view.state, view.turn
        if view.waiting:
            who = "Choose" if seat == self.seats.you else f"{self.seats.names[seat]}, choose"
            text = f"{who} three to pass {state.way}, to {self.seats.name(state.passes_to(seat))}."
            how = "Say pass, and name three cards."
            return Prompt(text, (_PASS,), how, private=self.hand(view.hand, seat), waits_for=Awaited.EVERYONE)
        if state.leader is not None or state.reckoning:
            return super().prompt(view)
        names, first = [self.seats.names[each] for each in sorted(state.players)], state.lowest_club.words
        left_out = f"{self.left_out(state)} " if state.left_out else ""
        text = f"{left_out}{self.which_way(state)} Who has the {first}?"
        how = f"Say who leads, and the card, such as: {names[0]}, {first}."
        return self._or_the_outcome(Prompt(text, (*saying(*names), A_CARD), how))

    def _reckoning_prompt(self, state: Hearts) -> Prompt:
        untold, left = self.rules.untold(state), ALL_POINTS - sum(each for _, each in state.told)
        how = "Say the points taken in this deal: 1 for each heart, and 13 for the queen of spades."
        if left < 0 or (left and untold[1:]):
            return Prompt(f"{self.seats.owning(state.turn, 'points')}?", (), how)
        rest = Took(tuple((seat, left) for seat in untold)).words(self.seats.names)
        text = f"That leaves {left or 'none'} for {listed(map(self.seats.name, untold))}. Is that right?"
        return Prompt(text, YES_OR_NO, "Say yes, or no to give them all again.", yes_and_no=(rest, RECKON))

    def holding(self, view: View[Hearts]) -> str:
        """At a shared keyboard, the cards may have come while someone else was listening."""
        shared = self.seats.you is None and view.remembered[PASSED:] and not view.state.past
        return f"{self.what_was_got(view)} {super().holding(view)}" if shared else super().holding(view)

    def corrections(self) -> list[Offer]:
        """Points are added only as those of a deal."""
        return [each for each in super().corrections() if "pegs" not in each.line]

    def options(self, moves: Sequence[c.Move]) -> str:
        return "You can pass any three cards." if moves and isinstance(moves[0], PassCards) else super().options(moves)

    def settle(self, view: View[Hearts], heard: Heard) -> Settled:
        state, move = view.state, heard.move
        if view.waiting:
            return self._passing(view, heard)
        if state.reckoning and isinstance(move, c.Lay) and (share := _counted_as(move.card)):
            return Took(((heard.seat, share),))
        if self.seats.dealt and state.leader is None:
            return move
        if self.seats.dealt or self.rules.under_way(state):
            return super().settle(view, heard)
        if isinstance(move, c.Name):
            return c.SetTurn(move.seat)
        if not isinstance(move, c.Lay | c.Several) or (heard.named and self._number_in(heard) is not None):
            return super().settle(view, heard)
        if isinstance(move, c.Lay) and not move.card.suit:
            if not move.card.could_be(state.lowest_club):
                raise Refusal(f"The {state.lowest_club.words} leads.")
            move = c.Lay(state.lowest_club)
        cards = move.cards if isinstance(move, c.Several) else (move.card,)

        def led_by(seat: int) -> list[c.Said]:
            laid = self._one_by_one(state, seat, cards) if cards[1:] else [c.Said(move, seat)]
            return [c.Said(c.SetTurn(seat)), *laid]

        if heard.named or state.leader is not None:
            return led_by(heard.seat)
        answers: Answers = {c.Name(seat): tuple(led_by(seat)) for seat in sorted(state.players)}
        raise Ask(Question(f"Who led the {cards[0].words}?", answers))

    def _passing(self, view: View[Hearts], heard: Heard) -> c.Move:
        """Three cards are a lot to say in one breath, so except from a program they can come one at a time."""
        move = heard.move
        if not isinstance(move, c.Lay | c.Several | PassCards):
            return move
        cards: Cards = (move.card,) if isinstance(move, c.Lay) else move.cards
        if isinstance(heard.so_far, PassCards) and len(cards) < PASSED:
            cards = tuple(dict.fromkeys((*heard.so_far.cards, *cards)))
        if len(cards) >= PASSED or not (heard.spoken or heard.so_far or heard.sender is not None):
            return PassCards(cards)
        for card in cards:
            if sum(map(card.could_be, view.hand)) != 1:
                raise Refusal(f"You do not hold the {card.words}." if card.suit else "Give the suit too.")
        text = f"{capital(card_names(cards))}. And {number_words(PASSED - len(cards))} more?"
        raise Ask(Question(text, {}, heard.seat, private=True, so_far=PassCards(cards), or_else=(_PASS,)))

    def reread(self, state: Hearts, correction: c.Correction) -> c.Said:
        """Points given to a player are those of this deal, so that they are made to add up."""
        if isinstance(correction, c.SetScore) and not isinstance(correction, c.IsOn):
            could_be = isinstance(correction, c.HasGot) and correction.score <= ALL_POINTS
            if correction.score >= 0 and (state.reckoning or could_be):
                return c.Said(Took(((correction.seat, correction.score),)))
        said = super().reread(state, correction)
        given = said.command.scores if isinstance(said.command, c.Together) else (said.command,)
        shares = [(each.seat, each.points) for each in given if isinstance(each, c.AddPoints)]
        return c.Said(Took(tuple(shares))) if shares and min(each for _, each in shares) >= 0 else said

    def _haul(self, taken: Taken) -> str:
        cost, queen = points(taken.trick.cards), QUEEN in taken.trick.cards
        return f", with {'the queen: ' * queen}{counted(cost, 'point')}" if cost else ""

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case r.Passed(seat):
                news = seat in seats.people and seat != seats.you
                return Announcement(f"{seats.does(seat, 'passes')} three cards.", "") if news else None
            case r.Gave(seat, cards, to):
                text = f"You pass the {card_names(cards)} to {seats.name(to)}."
                return Announcement(text, "Passed.", self.cue(Sound.LAY, seat))
            case r.Got(seat, cards, giver, hand):
                text = f"{seats.does(giver, 'passes')} you the {card_names(cards)}."
                return Announcement(f"{text} {self.hand(hand, seat)}", text, Cue(Sound.PICK_UP), urgency=Urgency.VITAL)
            case r.Broken():
                return Announcement("Hearts are broken.", lesson="From now on a heart may be led.")
            case r.NothingElse(seat, leading):
                what = "A heart is led so soon" if leading else "Points go on the first trick"
                return Announcement(f"{what} only if {seats.name(seat)} has nothing else.", urgency=Urgency.VITAL)
            case r.Told(shares):
                return Announcement(self._each(shares) or "All of them again, then.")
            case r.Miscounted(total):
                text = f"Those cards make {total} points, not {ALL_POINTS}, so I misheard one. Please count them."
                return Announcement(text, urgency=Urgency.VITAL)
            case r.Scored():
                return Announcement(self._scoring(event), cue=Cue(Sound.PEG), urgency=Urgency.VITAL)
            case Won(winners, scores):
                verb = "wins" if len(winners) == 1 else "shares the win"
                text = f"{seats.all_do(winners, verb)}, with {counted(scores[winners[0]], 'point')}!"
                return self.news(text, winners[0], Sound.WIN)
        return super().announce(event)

    def _each(self, shares: Iterable[tuple[int, int]]) -> str:
        return " ".join(f"{self.seats.subject(seat)}, {share or 'none'}." for seat, share in shares)

    def _scoring(self, deal: r.Scored) -> str:
        seats, totals = self.seats, tuple((seat, deal.scores[seat]) for seat, _ in deal.added)
        if deal.moon is None:
            parts = [f"This deal: {self._each(each for each in deal.added if each[0] not in deal.absent)}"]
        else:
            parts = [f"{seats.does(deal.moon, 'shoots')} the moon! {ALL_POINTS} to everyone else."]
        if deal.absent and deal.moon is None:
            parts.append(f"For sitting out, {seats.all_do(deal.absent, 'scores')} {dict(deal.added)[deal.absent[0]]}.")
        return " ".join(parts if totals == deal.added else [*parts, f"In all: {self._each(totals)}"])

    def summary(self, state: Hearts) -> str:
        if state.told:
            return f"This deal so far: {self._each(state.told)}"
        passing = self.seats.dealt and state.leader is None
        return self.which_way(state) if passing else super().summary(state)

    @fact("which way do we pass", "(which way|where|who) (do|are) (we|I) (pass|passing) [to]")
    def which_way(self, state: Hearts) -> str:
        if not state.way:
            return "There is no pass in this deal."
        you = self.seats.you
        whom = f", to {self.seats.name(state.passes_to(you))}" if you is not None and you in state.players else ""
        return f"Pass three {_WAYS[state.way]}{whom}."

    @fact("which cards are left out", "(which|what) [card|cards] (do we|shall we) (take|leave) out")
    def left_out(self, state: Hearts) -> str:
        return f"Leave out the {card_names(state.left_out)}." if state.left_out else "None, with four players."

    @fact("what did I pass", "(which|what) cards did I pass", private=True)
    def what_was_passed(self, view: View[Hearts]) -> str:
        if not view.remembered:
            return "You have passed nothing in this deal."
        to = self.seats.name(view.state.passes_to(view.seat))
        return f"You passed the {card_names(view.remembered[:PASSED])} to {to}."

    @fact(
        "what was I passed",
        "(what|which) [cards] (did I get|was I given|was I passed)",
        "who passed to me",
        private=True,
    )
    def what_was_got(self, view: View[Hearts]) -> str:
        if not (cards := view.remembered[PASSED:]):
            return "You have been passed nothing in this deal."
        giver = next(seat for seat in view.state.players if view.state.passes_to(seat) == view.seat)
        return f"{self.seats.name(giver)} passed you the {card_names(cards)}."

    @fact("are hearts broken", "(have hearts been broken|are hearts broken yet|can I lead [a] (heart|hearts))")
    def are_hearts_broken(self, state: Hearts) -> str:
        gone = sum(card.suit is Suit.HEARTS for card in state.gone)
        return f"Yes. {capital(counted(gone, 'heart'))} laid so far." if state.broken else "Not yet."

    @fact("has the queen gone", "who (has taken|has got) the queen [of spades]")
    def has_the_queen_gone(self, state: Hearts) -> str:
        if takers := [trick.taker for trick in state.past if QUEEN in trick.cards]:
            return f"Yes, {self.seats.name(takers[0])} took it."
        return "It is in this trick." if QUEEN in state.pile else "Not yet."

    @fact(
        "points in this deal",
        "[how many] points (so far|this deal|this hand|have I taken)",
        "how many hearts have I taken",
        put_right=_OUTCOMES,
    )
    def points_in_this_deal(self, state: Hearts) -> str:
        return self._each((seat, state.points_of(seat)) for seat in self.seats.clockwise if seat in state.players)

    def card_gone(self, state: Hearts, card: Card) -> str:
        return self.has_the_queen_gone(state) if card.could_be(QUEEN) else super().card_gone(state, card)

    def standing(self, state: Hearts, seat: int) -> str:
        taken = 0 if state.stopped else state.points_of(seat)
        return str(state.scores[seat]) + (f", and {taken} this deal" if taken else "")

    def headline(self, state: Hearts) -> str:
        if state.leader is None and state.way and not state.reckoning:
            return f"Pass {state.way}"
        return f"{capital(state.led.word)} led" if state.led else ""

    def aim(self, state: Hearts) -> str:
        return f"The game ends at {self.target}, and the lowest score wins."

    def needs(self, state: Hearts, seat: int) -> str:
        return f"{self.seats.does(seat, 'is')} {max(self.target - state.scores[seat], 0)} short of {self.target}."

    def about_rank(self, rank: Rank) -> str:
        return super().about_rank(rank) + " The queen of spades costs 13." * (rank is Rank.QUEEN)
