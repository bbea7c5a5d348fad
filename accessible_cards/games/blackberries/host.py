"""How Blackberries is spoken of, and what the referee asks when a line leaves something out."""

from collections.abc import Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound, Urgency
from accessible_cards.cards import Card, Cards, Order, Rank, Suit, by_suit
from accessible_cards.commands import Topic
from accessible_cards.english import a_rank, capital, card_names, counted, grouped_by_suit, listed, number_words
from accessible_cards.games.blackberries import state as s
from accessible_cards.games.blackberries.powers import ACE_OF_HEARTS, PLAIN, POWERS, any_of
from accessible_cards.games.blackberries.referee import BlackberriesReferee
from accessible_cards.games.blackberries.rules import BlackberriesRules
from accessible_cards.games.blackberries.state import Blackberries, Holds, LastCard, PickUp, Play
from accessible_cards.kits.direction import PUT_RIGHT, SetDirection, Skipped, missing_a_turn, way_round
from accessible_cards.kits.powers import sentence
from accessible_cards.table.kit import bearings
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Ahead, Answers, Ask, Awaited, Prompt, Question, Refusal
from accessible_cards.table.kit.events import Drew, Event, Won, ignore
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host
from accessible_cards.table.kit.offers import A_CARD, A_CARD_OR_RANK, A_NUMBER, RANK, SUIT, Kind, Offer, one_of, saying
from accessible_cards.table.kit.rules import changed
from accessible_cards.table.kit.view import View

_SUITS = tuple(suit.word for suit in Suit)


class BlackberriesHost(Host[Blackberries]):
    SUITS_MATTER = COUNTS_MATTER = LONG = True
    USUAL_ORDER = Order.SUIT
    lowest_wins = True
    rules: BlackberriesRules

    def prompt(self, view: View[Blackberries]) -> Prompt:
        state, seat = view.state, view.turn
        if state.to_tally:
            name = self.seats.name(seat)
            ending = "" if state.count_is_sure(seat) else " Say that's all after the last."
            more = "And?" if state.count_is_sure(seat) else "More, or that's all?"
            return Prompt(
                more if state.named else f"{self.seats.owning(seat, 'cards')}?",
                (*(saying("that's all") if state.named else ()), self.a_card(A_CARD_OR_RANK)),
                f"Name each card that {name} holds, or give the sum: {name} holds 45.{ending}",
                space="that's all",
            )
        if view.waiting:
            return Prompt(
                "Last card, or pass?",
                saying("last card", "pass"),
                "Say last card, or pass.",
                "pass",
                waits_for=Awaited.A_CALL,
            )
        if state.naming:
            return Prompt("Which suit?", saying(*_SUITS), "Say clubs, diamonds, hearts or spades.")
        pack = self.rules.pack
        wild = f" lay {any_of(pack.wild)}," if pack.wild else ""
        need = "Lead any card." if not state.pile else f"Follow the suit or the rank,{wild} or say pick up."
        if state.owed:
            need = f"Lay {any_of(pack.owing)}, or say pick up to take {state.owed}."
        choices = ("pick up", "last card") if state.must_call is not None else ("pick up",)
        private = self._what_goes(state, view.hand) if self.seats.dealt and state.pile else ""
        return Prompt(self.call_on(seat), (*saying(*choices), self.a_card(A_CARD)), need, "can't go", private)

    def _what_goes(self, state: Blackberries, hand: Cards) -> str:
        moves = [c.Lay(card) for card in by_suit(hand) if not self.rules.why_not(state, card)]
        if moves and self.brisk:
            cards = [move.card for move in moves]
            named = grouped_by_suit(cards) if len(cards) > 3 else ", ".join(card.words for card in cards)
            return f"Playable: {named}."
        return self.options(moves) or "Nothing goes: pick up."

    def options(self, moves: Sequence[c.Move]) -> str:
        cards = [move.card for move in moves if isinstance(move, c.Lay)]
        return f"You can lay these. {grouped_by_suit(cards)}." if len(cards) > 3 else super().options(moves)

    def summary(self, state: Blackberries) -> str:
        if not state.pile:
            return "Nothing has been led yet."
        top = state.pile[-1]
        named = (top.rank in self.rules.pack.wild or top.suit is not state.suit) and not state.naming
        suit = f" The suit is {state.suit.word}." if named and state.suit else ""
        return f"The top card is the {top.words}.{suit}" + (f" {state.owed} to pick up." if state.owed else "")

    def bearings(self, state: Blackberries) -> Sequence[Bearing]:
        def suit(answer: c.Command) -> c.Command | None:
            return s.SuitIs(answer.suit) if isinstance(answer, c.NameSuit) else None

        def count(answer: c.Command) -> c.Command | None:
            return c.SetCardCount(state.last_seat, answer.value) if isinstance(answer, c.Number) else None

        if state.to_tally:
            text = f"How many cards has {self.seats.name(state.last_seat)}?"
            held = Bearing(text, (A_NUMBER,), count, lambda now, told: now.counts[told.seat] == told.count)
            return (held,) if len(state.to_tally) == len(self.rules.still_in(state, 0)) - 1 else ()
        named = Bearing("What suit was asked for?", saying(*_SUITS), suit, lambda now, told: now.suit is told.suit)
        after_a_wild_card = [
            named for card in state.pile[-1:] if card.rank in self.rules.pack.wild and not state.naming
        ]
        return bearings.top_card(A_CARD), *after_a_wild_card, bearings.turn(self.seats)

    def way_round(self, state: Blackberries) -> str:
        changes = (self.rules.pack.reversing or not state.clockwise) and len(self.rules.still_in(state, 0)) > 2
        return way_round(clockwise=state.clockwise) if changes else ""

    def reversal(self, state: Blackberries) -> c.Correction | None:
        return SetDirection(not state.clockwise) if self.way_round(state) else None

    def recap(self, state: Blackberries) -> str:
        return f"{self.summary(state)} {'' if state.clockwise else self.way_round(state)}".strip()

    @fact(Topic.DIRECTION, put_right=PUT_RIGHT)
    def direction(self, state: Blackberries) -> str:
        return (
            super().direction(state) if state.clockwise else f"Reversed, so anticlockwise: {self.order_of_play(state)}."
        )

    def takes_turns(self, state: Blackberries) -> bool:
        return not (state.to_tally or state.naming or state.stopped)

    @fact(Topic.TOP, put_right=(Offer("the top card is {rank} {suit}", (RANK, SUIT), "Set the top card"),))
    def top(self, state: Blackberries) -> str:
        return self.summary(state)

    @fact(Topic.SUIT, put_right=(Offer("it's {way}", (one_of(Kind.WAY, _SUITS, "Which suit?"),), "Set the suit"),))
    def suit(self, state: Blackberries) -> str:
        return f"The suit is {state.suit.word}." if state.suit and not state.naming else self.summary(state)

    @fact("which cards are special", "(what|which) are the special cards", "what cards are special")
    def special_cards(self, state: Blackberries) -> str:
        return POWERS.summary(self.rules.house)

    def owed(self, state: Blackberries) -> str:
        if state.ace_just_paid:
            return f"{self.seats.does(state.turn, 'picks up')} ten for the ace of hearts. I have counted those."
        answer = any_of(self.rules.pack.owing)
        return f"Pick up {state.owed}, or lay {answer}." if state.owed else "Pick up one, if you can't go."

    def counts(self, state: Blackberries) -> str:
        unsure = [seat for seat in self.rules.still_in(state, state.dealer) if not state.count_is_sure(seat)]
        doubt = f" I missed some play, so I am not sure of {listed(map(self.seats.whose, unsure))}." if unsure else ""
        return super().counts(state) + doubt

    def aim(self, state: Blackberries) -> str:
        return f"The game ends at {self.target}, and the lowest score wins."

    def status(self, state: Blackberries, seat: int) -> str:
        return f"{self.seats.does(seat, 'has')} {counted(state.counts[seat], 'card')} and {self.standing(state, seat)}."

    def needs(self, state: Blackberries, seat: int) -> str:
        return f"{self.seats.does(seat, 'is')} {self.target - state.scores[seat]} short of {self.target}."

    def about_rank(self, rank: Rank) -> str:
        pack, a_card = self.rules.pack, a_rank(rank)
        cost = f"In a hand it costs {pack.rank_points[rank]}."
        if pack.is_the_ace(Card(rank, Suit.HEARTS)):
            return "The ace of hearts makes the next player pick up ten, and costs 50 in a hand. Other aces cost 1."
        if rank in pack.owing:
            return f"After {a_card} the next player lays {self._answer_to(rank)}, or picks up two for each. {cost}"
        if rank not in pack.wild:
            return f"{sentence(rank, pack.power[rank])} {cost}"
        no_answer = pack.owing and self.rules.house["seven-on-two"] == "no"
        return (
            f"{capital(a_card)} goes on any card and changes the suit, but as a last card must follow suit."
            + (f" It does not answer {any_of(pack.owing)}." if no_answer else "")
            + (f" {cost}" if pack.rank_points[rank] != rank else "")
        )

    def _answer_to(self, rank: Rank) -> str:
        others = (a_rank(each) for each in self.rules.pack.owing if each is not rank)
        return listed((f"another {rank.word}", *others), "or")

    def _lesson(self, rank: Rank) -> str:
        power = self.rules.pack.power[rank]
        if power.owes:
            return f"After {a_rank(rank)}, lay {self._answer_to(rank)} or pick up."
        return "" if power is PLAIN else sentence(rank, power)

    def headline(self, state: Blackberries) -> str:
        if state.owed:
            return f"Pick up {state.owed}"
        return capital(state.suit.word) if state.suit and not state.naming else ""

    def standing(self, state: Blackberries, seat: int) -> str:
        return counted(state.scores[seat], "point")

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case s.Laid(seat, card, owed):
                then = f"{owed} to pick up." if owed else ""
                return self.laying(seat, card, then, self.cue(Sound.LAY, seat), self._lesson(card.rank))
            case s.Reversed():
                return Announcement("Reverse.", urgency=Urgency.VITAL)
            case Skipped(seat):
                return missing_a_turn(seats, seat)
            case s.GoesAgain(seat):
                return Announcement(f"{seats.does(seat, 'goes')} again.", urgency=Urgency.VITAL)
            case s.SuitNamed(seat, suit):
                brief = f"{capital(suit.word)}."
                text = f"{seats.does(seat, 'asks')} for {suit.word}." if seats.dealt else brief
                return Announcement(text, brief, urgency=Urgency.VITAL)
            case Drew(_, cards) if len(cards) > 4:
                return Announcement(f"Your new cards. {grouped_by_suit(cards)}.")
            case Drew(seat, cards) if self.brisk:
                return Announcement(f"You draw {self.some_cards(cards)}.", cue=self.cue(Sound.PICK_UP, seat))
            case s.PickedUp() if (
                self.brisk
                and event.seat == seats.you
                and event.taken == event.wanted == 1
                and event.cause is s.Cause.STUCK
            ):
                return None
            case s.PickedUp():
                return self._picking_up(event)
            case s.AceAgreed():
                return Announcement("Yes, I have counted those.")
            case s.Refilled():
                return Announcement(
                    f"{'The pile is shuffled' if seats.dealt else 'Shuffle the pile'} to make the pack.",
                    "",
                    Cue(Sound.SHUFFLE),
                )
            case s.LastCardCalled(seat):
                return self.news(f"{seats.owning(seat, 'last card')}!", seat, Sound.CALL)
            case s.NotLastCard(seat, left):
                return Announcement(f"Not the last card: {seats.name(seat)} {seats.agree(seat, 'has')} {left}.")
            case s.WentOut(seat):
                return self.news(f"{seats.does(seat, 'goes')} out!", seat, Sound.PEG)
            case s.Named(cards):
                return Announcement(f"{capital(card_names(cards))}.")
            case s.MissedRound(seat, points, score):
                making = "" if score == points else f", making {score}"
                text = f"{seats.subject(seat)} missed the round, and scores {points} too{making}."
                return self.news(text, seat, Sound.PEG)
            case s.Tallied(seat, points, score):
                making = "" if score == points else f", making {score}"
                return self.news(f"{seats.does(seat, 'scores')} {points}{making}.", seat, Sound.PEG)
            case Won(winners, scores):
                verb = "wins" if len(winners) == 1 else "shares the win"
                text = f"{seats.all_do(winners, verb)}, with {counted(scores[winners[0]], 'point')}!"
                return self.news(text, winners[0], Sound.WIN)
        return super().announce(event)

    def _picking_up(self, event: s.PickedUp) -> Announcement:
        seats, seat = self.seats, event.seat
        who = seats.does(seat, "picks up")
        if event.cause is s.Cause.NO_CALL:
            who = f"{seats.subject(seat)} did not say last card, and {seats.agree(seat, 'picks up')}"
        text = f"{who} {number_words(event.taken) if event.taken else 'nothing'}"
        if event.taken < event.wanted:
            text += ", as that is all there is" if event.taken else ", as there are no cards to be had"
        elif event.cause is s.Cause.STUCK:
            text = who
        urgency = Urgency.NORMAL if event.cause is s.Cause.STUCK else Urgency.VITAL
        return Announcement(f"{text}.", cue=self.cue(Sound.PICK_UP, seat), urgency=urgency)

    def settle(self, view: View[Blackberries], heard: Heard) -> c.Command:
        state, move = view.state, heard.move
        if isinstance(move, s.SameSuit):
            move = c.Lay(Card(move.rank, None if state.to_tally or state.any_card_goes else state.suit))
        if isinstance(move, Holds | c.Several) and state.pile and not (state.to_tally or self.seats.dealt):
            raise self._who_is_out(state, c.Said(move, heard.seat if heard.named else None))
        if isinstance(move, c.Several) and state.to_tally and not (heard.named or state.named):
            self._expect_their_hand(state, move)
        if state.to_tally and isinstance(move, c.Number):
            return Holds(move.value)
        if isinstance(move, LastCard) and self._comes_before_the_card(state, heard):
            raise Ahead(f"Last card to come, from {self.seats.name(state.turn)}.", c.Said(move, state.turn))
        if isinstance(move, c.Several) and state.to_tally and self._ace_in_doubt(state, move.cards):
            raise self._which_ace(move, heard.seat)
        if isinstance(move, c.Lay | Play) and not move.card.suit and not state.naming:
            move = self._with_suit(view, heard.seat, move)
        is_turn = isinstance(move, c.Lay | Play | PickUp | c.CannotGo) and not state.naming
        agrees = isinstance(move, PickUp) and state.ace_just_paid
        if is_turn and not agrees and heard.after_a_gap and state.must_call is not None and not self.seats.dealt:
            BlackberriesReferee(self.rules).obey(state, heard.seat, move, ignore)
            raise self._did_they_call(state.must_call, c.Said(move, heard.seat))
        return move

    def _expect_their_hand(self, state: Blackberries, hand: c.Several) -> None:
        """A hand of the wrong size, which is just the size of another's, may have been read out of turn."""
        fits = [seat for seat in state.to_tally if state.counts[seat] == len(hand.cards) and state.count_is_sure(seat)]
        if fits and state.turn not in fits and not self._ace_in_doubt(state, hand.cards):
            answers: Answers = {c.Name(seat): (c.Said(hand, seat),) for seat in state.to_tally}
            raise Ask(Question("Whose cards are those?", answers))

    def _who_is_out(self, state: Blackberries, hand: c.Said) -> Refusal:
        seats = (seat for seat in self.rules.still_in(state, state.dealer) if seat != hand.speaker)
        answers: Answers = {c.Name(seat): (c.Said(c.PutOut(seat)), hand) for seat in seats}
        return Refusal("I have nobody out yet.", public=True, offer=Question("Who is out?", answers))

    def _comes_before_the_card(self, state: Blackberries, heard: Heard) -> bool:
        theirs = heard.seat == state.turn or not (heard.named or state.must_call == heard.seat)
        return theirs and state.counts[state.turn] == 2 and not state.to_tally and state.turn in self.seats.people

    def reread(self, state: Blackberries, correction: c.Correction) -> c.Said:
        if (
            isinstance(correction, c.SetScore)
            and not isinstance(correction, c.IsOn)
            and correction.seat in state.to_tally
        ):
            return c.Said(Holds(correction.score), correction.seat)
        if isinstance(correction, c.SetTop) and not state.to_tally:
            card = correction.card
            if (
                card.suit
                and card.rank in self.rules.pack.owing
                and state.pile[-1:] != (card,)
                and type(correction) is c.SetTop
            ):
                yes, no = ((c.Said(s.TwoOnTop(card, owed)),) for owed in (True, False))
                raise Ask(Question("Is it still to be picked up for?", {c.Yes(): yes, c.No(): no}))
            if card.suit:
                return c.Said(correction)
            cards = (Card(card.rank, suit) for suit in Suit)
            raise Ask(Question("Which suit?", {c.NameSuit(x.suit): (c.Said(c.SetTop(x)),) for x in cards if x.suit}))
        return super().reread(state, correction)

    def _with_suit(self, view: View[Blackberries], seat: int, move: c.Lay | Play) -> c.Lay | Play:
        state, rank = view.state, move.card.rank
        if state.to_tally and not self._ace_in_doubt(state, (move.card,)):
            return move
        if not state.to_tally:
            self.rules.expect_turn(state, seat)
        if not self.seats.dealt:
            cards = [Card(rank, suit) for suit in Suit]
            fitting = [card for card in cards if not self.rules.why_not(state, card)]
            if len(fitting) == 1 and not (state.to_tally or state.any_card_goes):
                return replace(move, card=fitting[0])
            raise self._which_suit("Which suit?", [replace(move, card=card) for card in cards], seat)
        held = [card for card in by_suit(view.hand) if card.rank is rank]
        cards = [card for card in held if not self.rules.why_not(state, card)] or held[:1] or [move.card]
        if len(cards) > 1:
            suits = listed((card.suit.word for card in cards if card.suit), "or")
            raise self._which_suit(f"Which {rank.word}: {suits}?", [replace(move, card=card) for card in cards], seat)
        return replace(move, card=cards[0])

    def _which_suit(self, text: str, moves: Sequence[c.Lay | Play], seat: int) -> Ask:
        answers: Answers = {c.NameSuit(move.card.suit): (c.Said(move, seat),) for move in moves if move.card.suit}
        return Ask(Question(text, answers, seat, private=self.seats.dealt))

    def _which_ace(self, move: c.Several, seat: int) -> Ask:
        place = move.cards.index(Card(Rank.ACE))
        hearts = c.Several(changed(move.cards, place, ACE_OF_HEARTS))
        answers: Answers = {c.Yes(): (c.Said(hearts, seat),), c.No(): (c.Said(move, seat),)}
        return Ask(Question("Is the ace of hearts among them?", answers))

    def _did_they_call(self, caller: int, move: c.Said) -> Ask:
        called = (c.Said(LastCard(), caller), move)
        answers: Answers = {c.Yes(): called, c.No(): (move,), LastCard(): called}
        return Ask(Question(f"Did {self.seats.name(caller)} say last card?", answers))

    def _ace_in_doubt(self, state: Blackberries, cards: Cards) -> bool:
        """In the adding up, the only suit that matters is that of an ace which could be the ace of hearts."""
        return (
            self.rules.pack.has_ace_of_hearts and Card(Rank.ACE) in cards and ACE_OF_HEARTS not in (*state.seen, *cards)
        )
