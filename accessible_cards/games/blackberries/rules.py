"""Blackberries: follow the suit or match the rank, and be first to have no cards."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import PACK, Card, Suit
from accessible_cards.english import a_rank, capital, counted, listed
from accessible_cards.games.blackberries import state as s
from accessible_cards.games.blackberries.powers import ACE_OF_HEARTS_COST, Pack, any_of
from accessible_cards.games.blackberries.state import Blackberries, LastCard, NameSuitAndCall, PickUp, Play
from accessible_cards.kits.direction import Skipped, next_round_the_table
from accessible_cards.table.kit.dialogue import Echo, Refusal, offer, overruling
from accessible_cards.table.kit.events import Tell
from accessible_cards.table.kit.rules import House, Rules, changed
from accessible_cards.table.kit.seats import Seats

HAND_SIZE = 7
_NO_WILD = "No card names a suit, by these rules."


class BlackberriesRules(Rules[Blackberries]):
    state_type = Blackberries

    def __init__(self, seats: Seats, house: House) -> None:
        super().__init__(seats, house)
        self.pack = Pack(house)

    def fresh_round(self, state: Blackberries) -> Blackberries:
        """Seven cards each, and eight to the first player."""
        counts = changed(self.cards_each(state, HAND_SIZE), state.turn, HAND_SIZE + 1)
        return Blackberries(
            scores=state.scores,
            dealer=state.dealer,
            turn=state.turn,
            round=state.round,
            counts=counts,
            company=state.company,
            agreed=state.agreed,
        )

    def under_new_rules(self, state: Blackberries) -> Blackberries:
        if state.to_tally and state.worst:
            raise Refusal("A hand has been added up by the old rules. Undo that first, or wait for the next round.")
        return state if any(card.rank in self.pack.owing for card in state.pile[-1:]) else replace(state, owed=0)

    def next_turn(self, state: Blackberries, seat: int) -> int:
        return next_round_the_table(self.still_in(state, seat), seat, clockwise=state.clockwise)

    def speaker(self, state: Blackberries, move: c.Move) -> int | None:
        return state.last_seat if isinstance(move, LastCard | c.Out) and state.pile else None

    def play(self, state: Blackberries, seat: int, move: c.Move, tell: Tell) -> Blackberries:
        if isinstance(move, c.Out):
            raise self._about_going_out(state, seat)
        if isinstance(move, c.Several) and state.to_tally:
            return self.add_up(state, self.pack.sum_of(move.cards), tell)
        if isinstance(move, LastCard):
            return self._call_last_card(state, seat, tell)
        self.expect_turn(state, seat)
        if state.naming:
            if not isinstance(move, c.NameSuit):
                wild = state.pile[-1].rank.word
                raise Refusal(f"The {wild} needs its suit first: clubs, diamonds, hearts or spades.", public=True)
            state = self._name_suit(state, move.suit, tell)
            calls = isinstance(move, NameSuitAndCall) and state.must_call == seat
            return self._call_last_card(state, seat, tell) if calls else state
        match move:
            case c.Lay(card) | Play(card):
                if reason := self.why_not(state, card):
                    raise Refusal(reason, offer=overruling(c.Said(move, seat)), must_insist=True)
                return self.lay(state, move, tell)
            case PickUp() | c.CannotGo():
                return self._cannot_go(state, tell)
            case c.NameSuit(suit):
                if suit is state.suit:
                    raise Echo(f"Yes, {suit.word}.")
                raise Refusal(
                    f"A suit is named only after {any_of(self.pack.wild)}." if self.pack.wild else _NO_WILD, public=True
                )
        raise Refusal("That is not a move just now. Name a card, or say pick up.", public=True)

    def why_not(self, state: Blackberries, card: Card) -> str | None:
        """Any card leads. A debt must be added to. A wild card goes on anything, unless it is a last card."""
        if not state.pile or not state.suit:
            return None
        top, pack = state.pile[-1], self.pack
        cancels = card.rank in pack.wild and self.house["seven-on-two"] == "yes"
        if state.owed and card.rank not in pack.owing and not cancels:
            only = f"Only {any_of(pack.owing)} answers {a_rank(top.rank)}. Lay one, or pick" if pack.owing else "Pick"
            return f"{only} up {state.owed}."
        if card.rank in pack.wild:
            wrong = state.counts[state.turn] == 1 and card.suit is not state.suit
            wild = capital(a_rank(card.rank))
            return f"{wild} as a last card must follow suit, which is {state.suit.word}." if wrong else None
        if card.suit is state.suit or card.rank is top.rank:
            return None
        if state.owed:
            answers = (a_rank(r) if r is top.rank else f"the {Card(r, state.suit).words}" for r in pack.owing)
            return f"The {card.words} does not go. Lay {listed(answers, 'or')}, or pick up {state.owed}."
        needs = (state.suit.word, *map(a_rank, dict.fromkeys((top.rank, *pack.wild))))
        return f"The {card.words} does not go. It needs {listed(needs, 'or')}."

    def lay(self, state: Blackberries, move: c.Lay | Play, tell: Tell) -> Blackberries:
        seat, card = state.turn, move.card
        play = move if isinstance(move, Play) else Play(card)
        power = self.pack.power[card.rank]
        if play.suit not in (None, card.suit) and not power.wild:
            raise Refusal(f"Only {any_of(self.pack.wild)} names a suit." if self.pack.wild else _NO_WILD)
        state = self.settle_missed_call(state, tell)
        left = max(state.counts[seat] - 1, 0)
        owed = state.owed + power.owes if power.owes else 0
        tell(s.Laid(seat, card, owed if left else 0))
        state = replace(
            state,
            pile=(*state.pile, card),
            counts=changed(state.counts, seat, left),
            suit=card.suit,
            owed=owed,
            last_seat=seat,
            naming=power.wild and left > 0,
            must_call=seat if left == 1 else None,
        )
        if state.naming and play.suit:
            state = self._name_suit(state, play.suit, tell)
        if left == 1 and (play.last or self.house["last-card"] == "auto"):
            state = self._call_last_card(state, seat, tell)
        elif left and play.last:
            tell(s.NotLastCard(seat, left))
        return self._take_effect(state, seat, card, tell)

    def _take_effect(self, state: Blackberries, seat: int, card: Card, tell: Tell) -> Blackberries:
        following = self.next_turn(state, seat)
        if self.pack.is_the_ace(card):
            state = self._pick_up(state, following, ACE_OF_HEARTS_COST, s.Cause.ACE, tell)
        if not state.counts[seat]:
            if state.owed:
                state = self._pick_up(state, following, state.owed, s.Cause.TWOS, tell)
            return self.go_out(state, seat, tell)
        return state if state.naming else self.moved_on(state, seat, card, tell)

    def moved_on(self, state: Blackberries, seat: int, card: Card, tell: Tell) -> Blackberries:
        power = self.pack.power[card.rank]
        if power.reverses:
            state = replace(state, clockwise=not state.clockwise)
            if len(self.still_in(state, seat)) > 2:
                tell(s.Reversed())
        if not power.moves_on:
            tell(s.GoesAgain(seat))
        for passed in range(power.moves_on):
            if passed:
                tell(Skipped(seat))
            seat = self.next_turn(state, seat)
        return replace(state, turn=seat)

    def _name_suit(self, state: Blackberries, suit: Suit, tell: Tell) -> Blackberries:
        tell(s.SuitNamed(state.turn, suit))
        return replace(state, suit=suit, naming=False, turn=self.next_turn(state, state.turn))

    def _cannot_go(self, state: Blackberries, tell: Tell) -> Blackberries:
        if not state.pile:
            raise Refusal("Any card can be led, so there is no picking up yet.", public=True)
        state = self.settle_missed_call(state, tell)
        state = self._pick_up(state, state.turn, state.owed or 1, s.Cause.TWOS if state.owed else s.Cause.STUCK, tell)
        return replace(state, owed=0, turn=self.next_turn(state, state.turn))

    def _call_last_card(self, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        if state.must_call == seat:
            tell(s.LastCardCalled(seat))
            return replace(state, must_call=None)
        if state.counts[seat] == 1:
            raise Echo(f"Yes, {self.seats.name(seat)} {self.seats.agree(seat, 'has')} one card.")
        question = offer("Is it really one?", c.Said(c.SetCardCount(seat, 1)))
        reason = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')}, not one."
        raise Refusal(reason, public=True, offer=question)

    def settle_missed_call(self, state: Blackberries, tell: Tell) -> Blackberries:
        if state.must_call is None:
            return state
        return replace(self._pick_up(state, state.must_call, 1, s.Cause.NO_CALL, tell), must_call=None)

    def _pick_up(self, state: Blackberries, seat: int, wanted: int, cause: s.Cause, tell: Tell) -> Blackberries:
        """An empty pack is refilled from the pile. If that is not enough, pick up what there is."""
        in_pack = max(len(PACK) - sum(state.counts) - len(state.pile), 0)
        if wanted > in_pack and len(state.pile) > 1:
            tell(s.Refilled())
            in_pack += len(state.pile) - 1
            state = replace(state, pile=state.pile[-1:])
        taken = min(wanted, in_pack)
        tell(s.PickedUp(seat, taken, wanted, cause))
        return replace(state, counts=changed(state.counts, seat, state.counts[seat] + taken))

    def go_out(self, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        tell(s.WentOut(seat))
        others = self.still_in(state, seat)[:-1]
        counts = changed(state.counts, seat, 0)
        return replace(state, to_tally=others, turn=others[0], counts=counts, owed=0, naming=False, must_call=None)

    def _about_going_out(self, state: Blackberries, seat: int) -> Echo | Refusal:
        if not state.counts[seat]:
            return Echo(f"Yes, {self.seats.name(seat)} is out.")
        question = offer(f"Is {self.seats.name(seat)} really out?", c.Said(c.PutOut(seat)))
        held = f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')} left."
        return Refusal(held, public=True, offer=question)

    def add_up(self, state: Blackberries, points: int, tell: Tell) -> Blackberries:
        """Everyone else adds what they hold to their score."""
        seat = state.turn
        scores = changed(state.scores, seat, state.scores[seat] + points)
        tell(s.Tallied(seat, points, scores[seat]))
        waiting = tuple(each for each in state.to_tally if each != seat)
        state = replace(state, scores=scores, to_tally=waiting, named=(), worst=max(state.worst, points))
        return self._tally_on(state, tell)

    def _tally_on(self, state: Blackberries, tell: Tell) -> Blackberries:
        if state.to_tally:
            return replace(state, turn=state.to_tally[0])
        return self.end_round(state, tell)

    def end_round(self, state: Blackberries, tell: Tell) -> Blackberries:
        state = self.end_if_won(self._with_absent_scored(replace(state, to_tally=()), tell), tell)
        return state if state.over else self.next_round(state, tell)

    def _with_absent_scored(self, state: Blackberries, tell: Tell) -> Blackberries:
        for seat in self.everyone_in(state) if state.worst else ():
            if not self.is_playing(state, seat):
                state = replace(state, scores=changed(state.scores, seat, state.scores[seat] + state.worst))
                tell(s.MissedRound(seat, state.worst, state.scores[seat]))
        return replace(state, worst=0)

    def counts_first(self, state: Blackberries, seat: int) -> bool:
        return bool(state.to_tally) and self.is_playing(state, seat)

    def dealt_in(self, state: Blackberries, seat: int) -> Blackberries | None:
        return None if state.to_tally else super().dealt_in(state, seat)

    def without(self, state: Blackberries, seat: int, tell: Tell) -> Blackberries:
        """What is owed is picked up first, or a moment away would be an escape from it."""
        if state.to_tally:
            return state
        if seat in state.company.left:
            state = replace(state, must_call=None) if state.must_call == seat else state
        elif seat == state.turn and state.owed:
            state = self._pick_up(state, seat, state.owed, s.Cause.TWOS, tell)
        if seat == state.turn:
            state = replace(state, owed=0, naming=False, ace_just_paid=False)
        return super().without(state, seat, tell)

    def end_if_won(self, state: Blackberries, tell: Tell) -> Blackberries:
        """When a score reaches the target, the lowest wins."""
        if state.to_tally or max(state.scores[seat] for seat in self.everyone_in(state)) < int(self.house["target"]):
            return state
        state = self._with_absent_scored(state, tell)
        return self.win(state, self.leaders(state), tell)

    def leaders(self, state: Blackberries) -> list[int]:
        scores = {seat: state.scores[seat] for seat in self.everyone_in(state)}
        return [seat for seat, score in scores.items() if score == min(scores.values())]
