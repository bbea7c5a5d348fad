"""Blackberries: follow the suit or match the rank, and be first to have no cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Cards, Rank, Suit
from accessible_cards.english import a_rank, counted
from accessible_cards.games.blackberries import events as e
from accessible_cards.games.blackberries.state import Blackberries, Holds, LastCard, NameSuitAndCall, Out, PickUp, Play
from accessible_cards.games.blackberries.tally import ACE_OF_HEARTS, TallyRules
from accessible_cards.table.dialogue import Echo, Refusal, offer, overruling
from accessible_cards.table.events import Corrected, Tell
from accessible_cards.table.rules import changed

HAND_SIZE = 7
ACE_OF_HEARTS_COST = 10


class BlackberriesRules(TallyRules):
    state_type = Blackberries

    def _fresh_round(self, state: Blackberries) -> Blackberries:
        counts = tuple(HAND_SIZE + (seat == state.turn) for seat in range(len(self.seats)))
        return Blackberries(
            scores=state.scores,
            dealer=state.dealer,
            turn=state.turn,
            round=state.round,
            just_dealt=state.just_dealt,
            counts=counts,
        )

    def correct(self, state: Blackberries, correction: c.Correction, tell: Tell) -> Blackberries:
        if isinstance(correction, c.NewRound) and state.to_tally:
            # The adding up is cut short, but a score already past the target still ends the game.
            state = self._after_score_change(replace(state, to_tally=()), tell)
        return state if state.winners else super().correct(state, correction, tell)

    def speaker(self, state: Blackberries, move: c.Move) -> int | None:
        return state.last_seat if isinstance(move, LastCard | Out) and state.pile else None

    def _play(self, state: Blackberries, seat: int, move: c.Move, tell: Tell) -> Blackberries:
        if isinstance(move, Out):
            raise self._about_going_out(state, seat)
        if state.to_tally:
            return self._tally(state, seat, move, tell)
        if isinstance(move, LastCard):
            return self._call_last_card(state, seat, tell)
        if isinstance(move, Holds):
            raise Refusal("Nobody is out yet. If someone is, tell me who.", public=True)
        self.expect_turn(state, seat)
        if state.naming:
            if not isinstance(move, c.NameSuit):
                raise Refusal("The seven needs its suit first: clubs, diamonds, hearts or spades.", public=True)
            state = self._name_suit(state, move.suit, tell)
            calls = isinstance(move, NameSuitAndCall) and state.must_call == seat
            return self._call_last_card(state, seat, tell) if calls else state
        match move:
            case c.Lay(card):
                return self._lay(state, Play(card), tell)
            case Play():
                return self._lay(state, move, tell)
            case PickUp() if state.ace_just_paid:
                tell(e.AceAgreed())
                return replace(state, ace_just_paid=False)
            case PickUp() | c.CannotGo():
                return self._cannot_go(state, tell)
            case c.NameSuit(suit):
                if suit is state.suit:
                    raise Echo(f"Yes, {suit.word}.")
                raise Refusal("A suit is named only after a seven.", public=True)
        raise Refusal("That is not a move just now. Name a card, or say pick up.", public=True)

    def _about_going_out(self, state: Blackberries, seat: int) -> Echo | Refusal:
        if not state.counts[seat]:
            return Echo(f"Yes, {self.seats.name(seat)} is out.")
        question = offer(f"Is {self.seats.name(seat)} really out?", c.Said(c.PutOut(seat)))
        held = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')} left."
        return Refusal(held, public=True, offer=question)

    def why_not(self, state: Blackberries, card: Card) -> str | None:
        if not state.pile or not state.suit or state.any_card_goes:
            return None
        top = state.pile[-1]
        cancels = card.rank is Rank.SEVEN and self.house["seven-on-two"] == "yes"
        if state.owed and card.rank is not Rank.TWO and not cancels:
            return f"Only a two answers a two. Lay one, or pick up {state.owed}."
        if card.rank is Rank.SEVEN:
            wrong = state.counts[state.turn] == 1 and card.suit is not state.suit
            return f"A seven as a last card must follow suit, which is {state.suit.word}." if wrong else None
        if card.suit is state.suit or card.rank is top.rank:
            return None
        alike = "" if top.rank is Rank.SEVEN else f", {a_rank(top.rank)}"
        return f"The {card.words} does not go. It needs {state.suit.word}{alike} or a seven."

    def _lay(self, state: Blackberries, play: Play, tell: Tell) -> Blackberries:
        seat, card = state.turn, play.card
        said = c.Said(play, seat)
        if reason := self.why_not(state, card):
            raise Refusal(reason, offer=overruling(said), must_insist=True)
        self.expect_unseen(state, state.seen, card, said)
        if play.suit and card.rank is not Rank.SEVEN:
            raise Refusal("Only a seven names a suit.")
        state = self._settle_missed_call(state, tell)
        left = max(state.counts[seat] - 1, 0)
        owed = state.owed + 2 if card.rank is Rank.TWO else 0
        tell(e.Laid(seat, card, owed if left else 0))
        state = replace(
            state,
            pile=(*state.pile, card),
            seen=(*state.seen, card),
            counts=changed(state.counts, seat, left),
            suit=card.suit,
            owed=owed,
            last_seat=seat,
            naming=card.rank is Rank.SEVEN and left > 0,
            must_call=seat if left == 1 else None,
            ace_just_paid=False,
            any_card_goes=False,
        )
        if state.naming and play.suit:
            state = self._name_suit(state, play.suit, tell)
        if left == 1 and (play.last or self.house["last-card"] == "auto"):
            state = self._call_last_card(state, seat, tell)
        elif left and play.last:
            tell(e.NotLastCard(seat, left))
        return self._take_effect(state, seat, card, tell)

    def _take_effect(self, state: Blackberries, seat: int, card: Card, tell: Tell) -> Blackberries:
        following = self.seats.left_of(seat)[0]
        if card == ACE_OF_HEARTS:
            state = self._pick_up(state, following, ACE_OF_HEARTS_COST, e.Cause.ACE, tell)
            state = replace(state, ace_just_paid=True)
        if not state.counts[seat]:
            if state.owed:
                state = self._pick_up(state, following, state.owed, e.Cause.TWOS, tell)
            return self._go_out(state, seat, tell)
        return state if state.naming else replace(state, turn=following)

    def _name_suit(self, state: Blackberries, suit: Suit, tell: Tell) -> Blackberries:
        tell(e.SuitNamed(state.turn, suit))
        return replace(state, suit=suit, naming=False, turn=self.seats.left_of(state.turn)[0])

    def _cannot_go(self, state: Blackberries, tell: Tell) -> Blackberries:
        if not state.pile:
            raise Refusal("Any card can be led, so there is no picking up yet.", public=True)
        state = self._settle_missed_call(state, tell)
        state = self._pick_up(state, state.turn, state.owed or 1, e.Cause.TWOS if state.owed else e.Cause.STUCK, tell)
        return replace(state, owed=0, ace_just_paid=False, turn=self.seats.left_of(state.turn)[0])

    def _pick_up(self, state: Blackberries, seat: int, wanted: int, cause: e.Cause, tell: Tell) -> Blackberries:
        in_pack = max(len(PACK) - sum(state.counts) - len(state.pile), 0)
        if wanted > in_pack and len(state.pile) > 1:
            tell(e.Refilled())
            in_pack += len(state.pile) - 1
            state = replace(state, pile=state.pile[-1:], refilled=True)
        taken = min(wanted, in_pack)
        tell(e.PickedUp(seat, taken, wanted, cause))
        # A family may refill sooner than the referee would, so after one refill any buried card can come back.
        seen: Cards = state.pile[-1:] if state.refilled else state.seen
        return replace(state, counts=changed(state.counts, seat, state.counts[seat] + taken), seen=seen)

    def _settle_missed_call(self, state: Blackberries, tell: Tell) -> Blackberries:
        if state.must_call is None:
            return state
        return replace(self._pick_up(state, state.must_call, 1, e.Cause.NO_CALL, tell), must_call=None)

    def _call_last_card(self, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        if state.must_call == seat:
            tell(e.LastCardCalled(seat))
            return replace(state, must_call=None)
        if state.counts[seat] == 1:
            raise Echo(f"Yes, {self.seats.name(seat)} {self.seats.agree(seat, 'has')} one card.")
        question = offer("Is it really one?", c.Said(c.SetCardCount(seat, 1)))
        reason = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')}, not one."
        raise Refusal(reason, public=True, offer=question)

    def _correct(self, state: Blackberries, correction: c.Correction, tell: Tell) -> Blackberries:
        match correction:
            case c.PutOut(seat) | c.SetCardCount(seat, 0):
                if state.to_tally and not state.counts[seat]:
                    raise Echo(f"Yes, {self.seats.name(seat)} is out.")
                if state.to_tally:
                    raise Refusal("Someone else is already out. Say undo if that was wrong.")
                return self._go_out(replace(state, trusting=True, counts_in_doubt=True), seat, tell)
            case c.SetCardCount(seat, count):
                if count >= len(PACK):
                    raise Refusal("The pack does not have that many cards.")
                tell(Corrected(correction))
                must_call = None if state.must_call == seat else state.must_call
                after = replace(state, counts=changed(state.counts, seat, count), must_call=must_call, trusting=True)
                after = replace(after, counts_given=(*(each for each in state.counts_given if each != seat), seat))
                return self._recount(state, after, seat, tell) if state.to_tally else after
            case c.AddPoints(seat, points) if seat in state.to_tally and points > 0:
                return self._tally(state, seat, Holds(points), tell)
            case c.SetTurn(seat) if state.to_tally:
                return self._tally_first(state, seat)
            case c.SetTurn():
                state = replace(state, naming=False, ace_just_paid=False, must_call=None, trusting=True)
            case c.Trust():
                state = replace(state, any_card_goes=True)
            case c.SetDealer() if not state.pile:
                return self._fresh_round(super()._correct(state, correction, tell))
        return super()._correct(state, correction, tell)
