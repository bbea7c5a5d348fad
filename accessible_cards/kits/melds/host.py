"""How a game of melds is spoken of. A hand is always read as its melds, and then what is left over."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Cue, Sound
from accessible_cards.cards import Card, Cards, Order, Rank, Suit, by_rank
from accessible_cards.commands import Topic
from accessible_cards.english import a_rank, capital, card_names, counted, grouped_by_suit, listed
from accessible_cards.kits.melds import state as s
from accessible_cards.kits.melds.arranging import arrange, pips
from accessible_cards.kits.melds.reading import HAND, Hand
from accessible_cards.kits.melds.rules import M, MeldRules, left_by
from accessible_cards.kits.melds.state import Discard, Draw, Finish, Holds, Names, PickUp, Take, Told
from accessible_cards.kits.melds.words import by_ranks, expect_countable, left_over, melds_in, read_out, what_it_makes
from accessible_cards.table.kit import bearings
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Answers, Ask, Awaited, Prompt, Question, Refusal
from accessible_cards.table.kit.events import Event, ScoreChanged, TurnedUp
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import ABOUT_CARDS, Heard, Host, Settled
from accessible_cards.table.kit.offers import A_CARD, A_HELD_CARD, A_NUMBER, Kind, Offer, Slot, saying
from accessible_cards.table.kit.view import InReach, View
from accessible_cards.table.kit.zones import Shown

_NOT_FOLLOWED = "You hold real cards, and I do not follow the turns."
_A_DISCARD = replace(
    A_HELD_CARD, slots=(Slot(Kind.CARDS, from_first=True),), keys="What is left over comes first. {choose} discards."
)
_NAME_THE_CARDS = replace(A_CARD, label="Name the cards", keys="")


class MeldHost(Host[M]):
    SUITS_MATTER = True
    rules: MeldRules[M]

    @abstractmethod
    def _refereeing(self, state: M) -> Prompt:
        """While the hand is being played with real cards."""

    @abstractmethod
    def _discarding(self, view: View[M], left_over: Mapping[Card, int]) -> Prompt:
        """Given what each card would leave."""

    @abstractmethod
    def _about_the_round(self, state: M) -> str: ...

    @abstractmethod
    def _refereed(self, state: M, heard: Heard) -> Settled: ...

    def prompt(self, view: View[M]) -> Prompt:
        state = view.state
        if not self.seats.dealt:
            return self._counting(state) if state.to_tally else self._refereeing(state)
        if state.to_tally or state.settled:
            pause = Awaited.A_KEY if state.settled else Awaited.THE_PLAYER
            return Prompt("Ready for the next?", saying("next"), "Say next.", "next", waits_for=pause)
        return self._discarding(view, left_by(state, view.hand)) if state.drawn else self._drawing(view)

    def to(self, seat: int, text: str) -> str:
        return capital(text) if seat == self.seats.you else f"{self.seats.names[seat]}, {text}"

    def _drawing(self, view: View[M]) -> Prompt:
        state, how = view.state, self.rules.what_to_do(view.state)
        if not state.pile:
            return Prompt(self.to(view.turn, "draw a card."), saying("draw"), how, "draw")
        top = state.pile[-1]
        makes = what_it_makes(top, view.hand, state.wild)
        news = "is wild" if top.rank is state.wild else f"would make {makes}" if makes else ""
        private = news and f"The {top.rank.word} {news}."
        text = self.to(view.turn, f"take the {top.rank.word}, or draw?")
        return Prompt(text, saying("draw", "take"), how, "draw", private, reminder=False, yes_and_no=("take", "draw"))

    def discard_prompt(self, view: View[M], word: str, help: str, news: str) -> Prompt:
        """`word` ends the hand. It is always on offer, since an offer cannot depend on the cards."""
        # The sum would include the card that is about to go.
        private = news or capital(self._left_over(view).lstrip("0123456789 "))
        offers = (*saying(word), _A_DISCARD)
        return Prompt(self.to(view.turn, "which discard?"), offers, help, private=private, reminder=not news)

    def _counting(self, state: M) -> Prompt:
        name = self.seats.name(state.turn)
        if state.named:
            how = f"Name the rest of {name}'s cards. Say that's all if the others are in melds."
            return Prompt("More, or that's all?", (*saying("that's all"), A_CARD), how, "that's all")
        how = f"Give what is left over, such as: {name} holds 15. Or name the cards, and I will count them."
        return Prompt(f"What does {name} hold?", (A_NUMBER, _NAME_THE_CARDS), how)

    def options(self, moves: Sequence[c.Move]) -> str:
        if not any(isinstance(move, Discard | Finish) for move in moves):
            return super().options(moves)
        ending = next((move for move in moves if isinstance(move, Finish)), None)
        return f"Name a card to discard{f', or say {ending.WORDS}' if ending else ''}."

    def what_can_be_done(self, view: View[M]) -> str:
        if not view.state.drawn:
            return self.rules.what_to_do(view.state)
        but = f" but the {view.state.must_keep.words}" if view.state.must_keep else ""
        return f"You can discard any card{but}. {self._left_over(view)}"

    def can_finish(self, view: View[M], rule: str) -> str:
        mine = view.state.drawn and view.turn == view.seat
        if mine and any(isinstance(move, Finish) for move in view.moves):
            return f"Yes. {self.prompt(view).private}"
        least = min(left_by(view.state, view.hand).values()) if mine else arrange(view.hand, view.state.wild).points
        return f"Not now. {rule} You {'would have' if mine else 'have'} {least or 'nothing'} left over."

    def hand(self, cards: Cards, seat: int) -> str:
        return self._read(cards, self.wild_when_dealt(cards), seat)

    def wild_when_dealt(self, cards: Cards) -> Rank | None:
        return None

    def holding(self, view: View[M]) -> str:
        return self._read(view.hand, view.state.wild, view.seat)

    def _read(self, cards: Cards, wild: Rank | None, seat: int) -> str:
        if not cards:
            return super().hand(cards, seat)
        return f"You hold {len(cards)} cards. {read_out(arrange(cards, wild), wild, self.order_for(seat), suits=True)}"

    def arranged(self, view: View[M]) -> Cards:
        """The keys come first to what is most likely to be discarded."""
        return tuple(each.card for each in self.in_hand(view))

    def in_hand(self, view: View[M]) -> Sequence[InReach]:
        wild, order = view.state.wild, self.order_for(view.seat)
        hand = arrange(by_rank(view.hand), wild)
        left = sorted(order.of(hand.left)[:: -1 if order is Order.RANK else 1], key=lambda card: card.rank is wild)
        cards = [InReach(card, None) for card in left]
        for number, meld in enumerate(hand.melds, 1):
            cards += (InReach(card, None, "in a run" if meld.is_run else "in a set", number) for card in meld.cards)
        return [each._replace(place="wild") if each.card.rank is wild else each for each in cards]

    @fact("my melds", "(what are|read|tell me) my melds", "what melds (have I got|do I have)", "melds", private=True)
    def melds(self, view: View[M]) -> str:
        return melds_in(arrange(view.hand, view.state.wild), suits=True) or "You have no melds yet."

    @fact(
        "what's left over",
        "what (is|have I|have I got|do I have) left over",
        "[what's|what is] [my] (deadwood|leftovers|left overs)",
        "how much (is|have I|have I got|do I have) left [over]",
        "left over",
        private=True,
    )
    def left_over(self, view: View[M]) -> str:
        discarding = view.state.drawn and view.turn == view.seat
        best = (
            f" The best discard leaves {min(left_by(view.state, view.hand).values()) or 'nothing'}."
            if discarding
            else ""
        )
        return self._left_over(view) + best

    @fact("my {suit}", "(what are|read) my {suit}", "(what|which|how many) {suit} (do I have|have I got)", private=True)
    def of_a_suit(self, view: View[M], suit: Suit) -> str:
        cards = [card for card in view.hand if card.suit is suit]
        return f"{grouped_by_suit(cards)}." if cards else f"You have no {suit.word}."

    @fact("what did I draw", "what did I (just draw|pick up|take|get)", "(what's|what was) my new card", private=True)
    def last_drawn(self, view: View[M]) -> str:
        return (
            f"Your latest card was the {view.remembered[0].words}." if view.remembered else "You have had no card yet."
        )

    @fact("last hand", "(read|what was|what were) the last (hand|hands)", "what did {seat} (have|hold)")
    def last_hand(self, state: M, seat: int | None = None) -> str:
        if not (state.last and any(state.last.shown)):
            return "No hand has been laid down yet." if self.seats.dealt else "No cards were named for the last hand."
        return self._hands_down(
            replace(state, ended_by=state.last.by, shown=state.last.shown, wild=state.last.wild), seat
        )

    def working(self, before: M, after: M) -> str:
        return self.last_hand(after) if self.seats.dealt else ""

    def _left_over(self, view: View[M]) -> str:
        return left_over(arrange(view.hand, view.state.wild), view.state.wild, self.order_for(view.seat))

    @fact("what's wild", "(what is|what are|which cards are|which card is|what's the) wild [card|cards]", "wild card")
    def wild(self, state: M) -> str:
        return f"{capital(state.wild.plural)} are wild." if state.wild else "Nothing is wild in this game."

    @fact(
        "what's been taken",
        "what (has|cards have) been (taken|picked up)",
        "who took what",
        "what (did|has) {seat} (take|taken|pick up|picked up)",
    )
    def taken(self, state: M, seat: int | None = None) -> str:
        if not self.seats.dealt:
            return _NOT_FOLLOWED
        seats = self.rules.everyone_in(state) if seat is None else (seat,)
        held = (
            f"{self.seats.subject(each)} took: {by_ranks(state.taken[each])}." for each in seats if state.taken[each]
        )
        who = "Nobody holds a" if seat is None else f"{self.seats.does(seat, 'holds')} no"
        return " ".join(held) or f"{who} card that was taken face up."

    @fact("count {hand}", "(count up|add up|what's left over in|how much is) {hand}", slots=HAND)
    def count(self, state: M, hand: Hand) -> str:
        if hand.size > state.size + 1:
            return f"That is {counted(hand.size, 'card')}, and a hand has {state.size}."
        try:
            expect_countable(cards := hand.cards_with(state.wild), state.wild, state.packs)
        except ValueError as error:
            return str(error)
        return read_out(arrange(cards, state.wild), state.wild)

    @fact(Topic.TOTAL)
    def summary(self, state: M) -> str:
        playing = self.seats.dealt and not (state.to_tally or state.settled or state.over)
        so_far = f"{self.seats.owning(state.turn, 'hand')} so far: {card_names(state.named)}." if state.named else ""
        return f"{self.top(state) if playing else ''} {self._about_the_round(state)} {so_far}".strip()

    def takes_turns(self, state: M) -> bool:
        return False

    def bearings(self, state: M) -> Sequence[Bearing]:
        return (bearings.dealer(self.seats),)

    def top(self, state: M) -> str:
        if not self.seats.dealt:
            return _NOT_FOLLOWED
        return f"The {state.pile[-1].words} is face up." if state.pile else "No card is face up."

    @fact(Topic.LAID, put_right=ABOUT_CARDS[::2])
    def laid(self, state: M) -> str:
        if any(state.shown):
            return self._hands_down(state)
        return f"Discards, latest first: {card_names(reversed(state.pile))}." if state.pile else self.top(state)

    def _hands_down(self, state: M, only: int | None = None) -> str:
        seats = [seat for seat, cards in enumerate(state.shown) if cards]
        hands = {
            seat: self.rules.arranged(state, seat, state.shown[seat])
            for seat in seats
            if only not in seats or seat == only
        }
        return " ".join(self._hand_shown(seat, read_out(hand)) for seat, hand in hands.items())

    def _hand_shown(self, seat: int, words: str) -> str:
        return f"{self.seats.owning(seat, 'hand')}. {words}"

    @fact(Topic.COUNTS)
    def counts(self, state: M) -> str:
        if not self.seats.dealt:
            return f"{state.size} cards each."
        more = f", and {self.seats.name(state.turn)} {self.seats.agree(state.turn, 'has')} one to discard" * state.drawn
        return f"{state.size} cards each{more}. {capital(counted(state.stock, 'card'))} in the stock."

    @fact(Topic.DIRECTION)
    def direction(self, state: M) -> str:
        return super().direction(state)

    def nobodys_turn(self, state: M) -> str:
        return f"I do not follow the turns. {self.seats.does(state.turn, 'goes')} first in this round."

    def suit(self, state: M) -> str:
        return "There is no suit to follow. A run must be all of one suit."

    def owed(self, state: M) -> str:
        return "One card a turn: take the face-up card, or draw."

    def about_rank(self, rank: Rank) -> str:
        low = " It is low, so it runs with the two, and not the king." * (rank is Rank.ACE)
        return f"{capital(a_rank(rank))} that is left over counts {pips(Card(rank))}.{low}"

    def standing(self, state: M, seat: int) -> str:
        return counted(state.scores[seat], "point")

    def face_up(self, state: M) -> tuple[Shown, ...]:
        hands = {seat: self.rules.arranged(state, seat, cards) for seat, cards in enumerate(state.shown) if cards}
        left = (Shown(f"{self.seats.subject(seat)}, left over", hand.left) for seat, hand in hands.items() if hand.left)
        return (Shown("discards", state.pile, label="face up", latest=1), *left)

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case TurnedUp(card):
                return Announcement(f"The {card.words} is face up.", f"{capital(card.words)} face up.")
            case s.DrewOne(seat) if seat != seats.you:
                return Announcement(f"{seats.does(seat, 'draws')}.", "", self.cue(Sound.PICK_UP, seat))
            case s.Took(seat, card):
                return Announcement(f"{seats.does(seat, 'takes')} the {card.words}.", cue=self.cue(Sound.PICK_UP, seat))
            case s.Gained():
                return self._gaining(event)
            case s.Discarded(seat, card):
                brief = capital(card.words) if seat == seats.you else f"{seats.names[seat]}, {card.words}"
                text = f"{seats.does(seat, 'discards')} the {card.words}."
                return Announcement(text, f"{brief}.", self.cue(Sound.LAY, seat))
            case ScoreChanged(seat, 0, scores, was) if scores[seat] != was:
                # "Tom has 22" would sound like the count of a hand.
                return self.news(f"{seats.owning(seat, 'score')} is now {scores[seat]}, not {was}.", seat, Sound.PEG)
            case s.Refilled():
                return Announcement("The discards are shuffled to make a new stock.", "", Cue(Sound.SHUFFLE))
            case s.Named(cards):
                return Announcement(f"{capital(card_names(cards))}.")
            case s.LaidDown(seat, hand):
                words = read_out(hand) if hand.melds or hand.laid_off or seats.dealt else left_over(hand)
                return Announcement(self._hand_shown(seat, words), "" if seats.dealt else words)
        return super().announce(event)

    def _gaining(self, event: s.Gained) -> Announcement | None:
        makes = what_it_makes(event.card, event.hand, event.wild)
        news = " It is wild." * (event.card.rank is event.wild) + (f" That makes {makes}." if makes else "")
        if event.face_up:
            return Announcement(news.strip(), "") if news else None
        cue = self.cue(Sound.PICK_UP, event.seat) if event.seat == self.seats.you else None
        return Announcement(f"You draw the {event.card.words}.{news}", f"{capital(event.card.words)}.{news}", cue)

    def settle(self, view: View[M], heard: Heard) -> Settled:
        state, move, seat = view.state, heard.move, heard.seat
        if not self.seats.dealt:
            return self._about_a_hand(state, heard) or self._refereed(state, heard)
        if seat != state.turn or state.to_tally or state.settled:
            return move
        if isinstance(move, PickUp) and not state.drawn:
            if not {Take(), Draw()} <= {*view.moves}:
                return Take() if Take() in view.moves else Draw()
            answers: Answers = {c.Yes(): (c.Said(Take(), seat),), c.No(): (c.Said(Draw(), seat),)}
            raise Ask(Question(f"The {state.pile[-1].words}?", answers, seat))
        if isinstance(move, c.Lay):
            named = [card for card in (*state.pile[-1:], *view.hand) if card.could_be(move.card)]
            move = Take() if not state.drawn and named and named == [*state.pile[-1:]] else Discard(move.card)
        if not (isinstance(move, Discard | Finish) and move.card and state.drawn):
            return move
        whole = move if move.card.suit else self._with_suit(view, move, move.card.rank)
        if isinstance(whole, Discard) and (heard.spoken or whole is not move):
            self._expect_spare(view, whole)
        return whole

    def _expect_spare(self, view: View[M], discard: Discard) -> None:
        """One slip of the tongue or the ear could cost the round."""
        card, state, left = discard.card, view.state, left_by(view.state, view.hand)
        if left.get(card, 0) <= min(left.values()):
            return
        if card.rank is state.wild or card not in arrange(view.hand, state.wild).left:
            why = "is wild" if card.rank is state.wild else "is in a meld"
            answers: Answers = {c.Yes(): (c.Said(discard, view.seat),), c.No(): ()}
            raise Ask(Question(f"The {card.words} {why}. Discard it?", answers, view.seat, private=True))

    def _with_suit(self, view: View[M], move: Discard | Finish, rank: Rank) -> Discard | Finish:
        """Nobody breaks up a meld without saying so, if another card of the rank is left over."""
        held = [card for card in view.hand if card.rank is rank]
        left = [card for card in arrange(view.hand, view.state.wild).left if card.rank is rank]
        cards = sorted({*(left or held)})
        if len(cards) < 2:
            return replace(move, card=cards[0]) if cards else move
        answers: Answers = {
            c.NameSuit(card.suit): (c.Said(replace(move, card=card), view.seat),) for card in cards if card.suit
        }
        suits = listed((card.suit.word for card in cards if card.suit), "or")
        raise Ask(Question(f"Which {rank.word}: {suits}?", answers, view.seat, private=True))

    def _about_a_hand(self, state: M, heard: Heard) -> list[c.Said] | None:
        move, seat = heard.move, heard.seat
        number = next((each for each in heard.moves if isinstance(each, c.Number)), None)
        if state.to_tally and number and not (state.named and isinstance(move, c.Lay)):
            move = Holds(points=number.value)
        elif state.to_tally and isinstance(move, c.Lay):
            move = Names(cards=(move.card,))
        elif isinstance(move, Holds):
            move = self.with_wilds(state, move)
        if not isinstance(move, Holds | Names):
            return None
        if isinstance(move, Holds) and 0 < len(move.cards) < state.size and self._may_be_more(state, heard):
            move = Names(move.seat, cards=move.cards)
        seat = seat if move.seat is None else move.seat
        return [c.Said(replace(move, seat=seat), seat)]

    def with_wilds(self, state: M, told: Told) -> Told:
        try:
            return replace(told, cards=Hand(told.cards, told.wilds).cards_with(state.wild), wilds=0)
        except ValueError as error:
            raise Refusal(str(error)) from None

    def _may_be_more(self, state: M, heard: Heard) -> bool:
        """Whether a list of cards that is short of a whole hand may go on."""
        return True

    def reread(self, state: M, correction: c.Correction) -> c.Said:
        match correction:
            case c.SetTop():
                raise Refusal(_NOT_FOLLOWED)
            case c.Missed(Card() as card, seat) if state.named and seat in (None, state.turn):
                return c.Said(Names(state.turn, cards=(card,)), state.turn)
            case c.AddToEach(all_but=True) if state.to_tally:
                counted_already = (seat for seat in range(len(self.seats)) if seat not in state.to_tally)
                correction = replace(correction, seats=(*correction.seats, *counted_already))
            case c.SetScore(seat, points) if seat in state.to_tally and not isinstance(correction, c.IsOn):
                return c.Said(Holds(seat, points), seat)
        return super().reread(state, correction)

    def whose(self, state: M, heard: Heard, told: Told, question: str) -> list[c.Said]:
        """It is nobody's turn, so a line with no name is asked about."""
        seat = told.seat if told.seat is not None else heard.seat if heard.named else None
        if seat is not None:
            return [c.Said(replace(told, seat=seat), seat)]
        seats = self.rules.still_in(state, self.seats.clockwise[-1])
        raise Ask(Question(question, {c.Name(each): (c.Said(replace(told, seat=each), each),) for each in seats}))

    def for_each(self, state: M, line: str) -> tuple[Offer, ...]:
        seats = self.rules.still_in(state, self.seats.clockwise[-1])
        return saying(*(f"{self.seats.names[seat]} {line}".replace("{", "{{").replace("}", "}}") for seat in seats))
