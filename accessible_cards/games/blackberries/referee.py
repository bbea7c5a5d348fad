"""Blackberries with real cards: which have been seen, and adding up hands whose size may be in doubt."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Cards, without
from accessible_cards.english import counted
from accessible_cards.games.blackberries import state as s
from accessible_cards.games.blackberries.rules import BlackberriesRules
from accessible_cards.games.blackberries.state import Blackberries, Holds, MissedCall, NoMore, PickUp, Play
from accessible_cards.kits.direction import SetDirection
from accessible_cards.table.kit.dialogue import Echo, Refusal, offer, overruling
from accessible_cards.table.kit.events import Corrected, Event, Tell, ignore
from accessible_cards.table.kit.referee import Referee
from accessible_cards.table.kit.rules import changed


class BlackberriesReferee(Referee[Blackberries]):
    rules: BlackberriesRules

    def _play(self, state: Blackberries, seat: int, move: c.Move, tell: Tell) -> Blackberries:
        if state.to_tally and not isinstance(move, c.Out):
            return self._tally(state, seat, move, tell)
        if isinstance(move, s.SuitIs) and state.pile and not state.naming and move.suit is not state.suit:
            tell(s.SuitNamed(seat, move.suit))
            return replace(state, suit=move.suit, trusting=True)
        if isinstance(move, Holds):
            raise Refusal("Nobody is out yet. If someone is, tell me who.", public=True)
        if isinstance(move, PickUp) and move.count > 1 and not (state.owed or state.ace_just_paid):
            if move.count == state.just_picked_up:
                raise Echo("Yes, I have counted those.")
            question = offer(f"Does {self.seats.name(seat)} pick up one?", c.Said(PickUp(), seat))
            raise Refusal("Nothing is owed.", offer=question)
        if isinstance(move, PickUp) and state.ace_just_paid and seat == state.turn:
            tell(s.AceAgreed())
            return replace(state, ace_just_paid=False)
        events: list[Event] = []
        if isinstance(move, c.Lay | Play) and state.any_card_goes:
            self.rules.expect_turn(state, seat)
            after = self.rules.lay(replace(state, any_card_goes=False), move, events.append)
        else:
            after = self.rules.play(state, seat, move, events.append)
        if isinstance(move, c.Lay | Play):
            self._expect_unseen(state, state.seen, move.card, c.Said(move, seat))
        if after.must_call is not None and not after.count_is_sure(after.must_call):
            after = replace(after, must_call=None)
        top = state.pile[-1:]
        for event in events:
            tell(event)
            match event:
                case s.Laid(card=card):
                    top, after = (
                        (card,),
                        replace(after, seen=(*after.seen, card), ace_just_paid=False, just_picked_up=0),
                    )
                case s.Refilled():
                    after = replace(after, refilled=True)
                case s.PickedUp(wanted=wanted, cause=cause):
                    # A family may refill sooner than the referee would, so after one refill any card can come back.
                    seen = top if after.refilled else after.seen
                    after = replace(after, seen=seen, ace_just_paid=cause is s.Cause.ACE, just_picked_up=wanted)
        return after

    def _unheard(self, state: Blackberries, tell: Tell) -> Blackberries:
        """They laid one or picked up, so their count is in doubt and so is what goes next."""
        if state.to_tally:
            return super()._unheard(state, tell)
        sure = (seat for seat in range(len(self.seats)) if seat != state.turn and state.count_is_sure(seat))
        return replace(self._passed_on(_in_doubt(state)), any_card_goes=True, counts_given=tuple(sure))

    def _tally(self, state: Blackberries, seat: int, move: c.Move, tell: Tell) -> Blackberries:
        if isinstance(move, PickUp) and any(map(self.rules.pack.punishes, state.pile[-1:])):
            raise Echo("Yes, I have counted those.")
        if seat != state.turn:
            if state.named and seat in state.to_tally and not state.count_is_sure(state.turn):
                state = self._add_up_named(state, tell)
            state = self._tally_first(state, seat)
        match move:
            case c.Lay(card):
                return self._name(state, (card,), move, tell)
            case c.Several(cards):
                return self._name(state, cards, move, tell)
            case Holds(points):
                # The count of a hand is too easily one out for a sum to be judged against it.
                if not 0 < points <= self.rules.pack.sum_of(PACK):
                    raise Refusal(f"No hand adds up to {points}.")
                return self.rules.add_up(state, points, tell)
            case NoMore() if state.named:
                return self._add_up_named(state, tell)
        name = self.seats.name(seat)
        raise Refusal(
            f"The round is over. Name {self.seats.whose(seat)} cards, or give the sum, such as: {name} holds 45.",
            public=True,
        )

    def _tally_first(self, state: Blackberries, seat: int) -> Blackberries:
        if seat not in state.to_tally:
            raise Refusal(f"{self.seats.does(seat, 'has')} nothing more to add up.", public=True)
        if state.named and seat != state.turn:
            raise Refusal(f"I am part of the way through {self.seats.whose(state.turn)} cards.", public=True)
        return replace(state, turn=seat)

    def _name(self, state: Blackberries, cards: Cards, move: c.Move, tell: Tell) -> Blackberries:
        seat, seen = state.turn, state.seen
        if state.trusting and cards == seen[-len(cards) :] and all(card.suit for card in cards):
            raise Echo("Yes, I have just had that.")
        for card in cards:
            self._expect_unseen(state, seen, card, c.Said(move, seat))
            seen += (card,)
        named = state.named + cards
        if len(named) > state.counts[seat] and state.count_is_sure(seat):
            name, held = self.seats.name(seat), counted(state.counts[seat], "card")
            question = offer(
                f"Is it really {len(named)}?", c.Said(c.SetCardCount(seat, len(named))), c.Said(move, seat)
            )
            raise Refusal(f"I make it that {name} has {held}.", offer=question)
        tell(s.Named(cards))
        state = replace(state, named=named, seen=seen)
        if len(named) == len(cards) == state.counts[seat] > 1:
            # A whole hand in one breath bears out a count that was in doubt.
            return self._add_up_named(state, tell)
        return self._add_up_if_all_named(state, tell)

    def _add_up_if_all_named(self, state: Blackberries, tell: Tell) -> Blackberries:
        if not state.count_is_sure(state.turn) or len(state.named) < state.counts[state.turn]:
            return state
        return self._add_up_named(state, tell)

    def _add_up_named(self, state: Blackberries, tell: Tell) -> Blackberries:
        return self.rules.add_up(state, self.rules.pack.sum_of(state.named), tell)

    def _recount(self, before: Blackberries, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        """A hand's size was put right during the adding up. If it was the winner's, the round is not over."""
        if before.counts[seat]:
            return self._add_up_if_all_named(state, tell)
        if len(state.to_tally) < len(self.rules.still_in(state, seat)) - 1:
            raise Refusal("Some hands have been added up already. Say undo to go back.")
        return replace(state, to_tally=(), named=(), turn=self.rules.next_turn(state, seat))

    def _turned(self, state: Blackberries, correction: SetDirection, tell: Tell) -> Blackberries:
        """The turn goes to the other side of whoever moved last."""
        reversing = self.rules.pack.reversing
        just_turned = any(card.rank in reversing for card in state.pile[-1:]) and not state.just_picked_up
        if correction.clockwise == state.clockwise or (correction.clockwise is None and just_turned):
            raise Echo(f"Yes, {SetDirection(state.clockwise).words()}. {self.seats.turn_of(state.turn)}")
        if state.clockwise and not reversing:
            raise Refusal("No card reverses, by these rules. If one should, say something like: kings reverse.")
        state = replace(state, clockwise=not state.clockwise)
        tell(Corrected(SetDirection(state.clockwise)))
        if not state.pile or state.naming or state.to_tally:
            return state
        if state.just_picked_up or state.counts_in_doubt:
            return self._passed_on(self._passed_on(state))
        turned = replace(state, clockwise=state.clockwise != just_turned)
        return self.rules.moved_on(turned, state.last_seat, state.pile[-1], ignore)

    def _correct(self, state: Blackberries, correction: c.Correction, tell: Tell) -> Blackberries:
        match correction:
            case SetDirection():
                return self._turned(state, correction, tell)
            case c.NewRound() if state.to_tally or state.worst:
                # The adding up is cut short, but a score already past the target still ends the game.
                return self.rules.end_round(state, tell)
            case c.PutOut(seat) | c.SetCardCount(seat, 0):
                self._expect_playing(state, seat)
                if state.to_tally and not state.counts[seat]:
                    raise Echo(f"Yes, {self.seats.name(seat)} is out.")
                if state.to_tally:
                    raise Refusal("Someone else is already out. Say undo if that was wrong.")
                return self.rules.go_out(replace(state, trusting=True, counts_in_doubt=True), seat, tell)
            case c.SetCardCount(seat, count):
                if count >= len(PACK):
                    raise Refusal("The pack does not have that many cards.")
                if (
                    count + sum(state.counts) - state.counts[seat] + len(state.pile[-1:]) > len(PACK)
                    and not state.any_card_goes
                ):
                    raise Refusal(
                        "With the other hands, that is more than a pack.", offer=overruling(c.Said(correction))
                    )
                state = replace(state, any_card_goes=False)
                tell(Corrected(correction))
                must_call = None if state.must_call == seat else state.must_call
                after = replace(state, counts=changed(state.counts, seat, count), must_call=must_call, trusting=True)
                after = replace(after, counts_given=(*(each for each in state.counts_given if each != seat), seat))
                return self._recount(state, after, seat, tell) if state.to_tally else after
            case c.AddPoints(seat, points) if seat in state.to_tally and points > 0:
                return self._tally(state, seat, Holds(points), tell)
            case c.AddPoints(seat, points) if self.rules.is_playing(state, seat):
                state = replace(state, worst=max(state.worst, points))
            case MissedCall(seat) if state.counts[seat] == 1 and not state.to_tally:
                waiting = None if state.must_call == seat else state.must_call
                return replace(self.rules.settle_missed_call(replace(state, must_call=seat), tell), must_call=waiting)
            case MissedCall(seat):
                held = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')}"
                raise Echo(f"{held}, with any penalty counted.")
            case c.SetTurn(seat) if state.to_tally:
                return self._tally_first(state, seat)
            case c.SetTurn():
                state = replace(state, naming=False, ace_just_paid=False, must_call=None, trusting=True)
            case c.SetTop(card) if not state.to_tally:
                if state.pile[-1:] == (card,) and not state.any_card_goes:
                    raise Echo(f"Yes, the {card.words}.")
                tell(Corrected(correction))
                pile, seen = (*without(state.pile, {card} & {*state.pile}), card), (*state.seen, card)
                owed = (
                    state.owed + self.rules.pack.power[card.rank].owes
                    if isinstance(correction, s.TwoOnTop) and correction.owed
                    else 0
                )
                return replace(_in_doubt(state), pile=pile, seen=seen, suit=card.suit, owed=owed, any_card_goes=False)
            case c.Trust():
                state = replace(state, any_card_goes=True)
            case c.SetDealer() if not state.pile:
                return self.rules.fresh_round(super()._correct(state, correction, tell))
        return super()._correct(state, correction, tell)


def _in_doubt(state: Blackberries) -> Blackberries:
    unsettled = replace(state, owed=0, naming=False, must_call=None, ace_just_paid=False)
    return replace(unsettled, trusting=True, counts_in_doubt=True, counts_given=())
