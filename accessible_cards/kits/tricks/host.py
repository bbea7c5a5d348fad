"""How tricks are spoken of. Nobody can hold thirteen cards in their head, so each turn says what matters."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import PACK, Card, Cards, Order, Rank, Suit, without
from accessible_cards.english import a_rank, capital, counted, grouped_by_suit, listed
from accessible_cards.kits.tricks.referee import TrickReferee
from accessible_cards.kits.tricks.rules import Laid, T, Taken, Trick, TrickRules
from accessible_cards.kits.tricks.words import BackToTheCards, Reckon, Took, WeTook
from accessible_cards.table.kit.dialogue import Answers, Ask, Prompt, Question, Refusal
from accessible_cards.table.kit.events import Event, ignore
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host, Settled
from accessible_cards.table.kit.offers import A_CARD, A_HELD_CARD, A_NUMBER, Kind, Offer, Slot, saying
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Shown

RECKON = Reckon.WORDS
_GONE = "(gone|out|been laid|been played) [yet|so far]"
_ONE_THAT_GOES = replace(A_HELD_CARD, slots=(Slot(Kind.CARDS, from_first=True),))
_PUT_RIGHT = (Offer(RECKON, label="Score the deal"), Offer("{seat} took that trick", label="Took that trick"))


class TrickHost(Host[T]):
    SUITS_MATTER = ACES_HIGH = True
    USUAL_ORDER = Order.SUIT
    IF_VOID: ClassVar[str]
    """Help for someone who cannot follow suit."""
    rules: TrickRules[T]
    referee: type[TrickReferee[T]]

    @abstractmethod
    def _reckoning_prompt(self, state: T) -> Prompt: ...

    @abstractmethod
    def _haul(self, taken: Taken) -> str:
        """What a trick comes to, to end a sentence."""

    def prompt(self, view: View[T]) -> Prompt:
        state, seat = view.state, view.turn
        if state.reckoning:
            asking = self._reckoning_prompt(state)
            back = saying(BackToTheCards.WORDS) if any(state.counts) else ()
            return replace(asking, offers=(*asking.offers, *back, A_NUMBER))
        if seat in self.rules.unheard(state):
            return Prompt(f"What was {self.seats.whose(seat)} card?", (A_CARD,), "Name the card that I missed.")
        leads = seat == state.leader
        call = "Your lead." if seat == self.seats.you else f"{self.seats.names[seat]} to lead."
        text = call if leads and not state.pile else self.call_on(seat)
        how = "Name the card to lead." if leads else f"Name a card of the suit led. {self.IF_VOID}"
        if not self.seats.dealt:
            prompt = Prompt(text, (A_CARD,), how)
            return prompt if self.rules.under_way(state) else self._or_the_outcome(prompt)
        text += f" {self._so_far(state)}" if state.pile else ""
        return Prompt(text, (_ONE_THAT_GOES,), how, private=self._what_goes(view))

    def _or_the_outcome(self, prompt: Prompt) -> Prompt:
        how = f"{prompt.help} Or play the deal out, and then say: {RECKON}."
        return replace(prompt, offers=(*prompt.offers, Offer(RECKON)), help=how, space=RECKON)

    def _what_goes(self, view: View[T]) -> str:
        led, hand = view.state.led, view.hand
        if led and not any(card.suit is led for card in hand):
            trumps = f" {self.what_is_trumps(view.state)}" * any(card.suit is view.state.trumps for card in hand)
            return f"You have no {led.word}.{trumps} {self.options(view.moves)}"
        return self.hand(hand, view.seat) if len(view.moves) == len(hand) > 1 and not led else self.options(view.moves)

    def options(self, moves: Sequence[c.Move]) -> str:
        cards = [move.card for move in moves if isinstance(move, c.Lay)]
        if len(cards) < 2:
            return super().options(moves)
        if len({card.suit for card in cards}) == 1 and (suit := cards[0].suit):
            return f"Your {suit.word}: {', '.join(card.rank.word for card in cards)}."
        return f"You can lay these. {grouped_by_suit(cards, aces_high=True)}."

    def holding(self, view: View[T]) -> str:
        """The suit to be followed comes first."""
        following = [card for card in view.hand if card.suit is view.state.led]
        if not following or self.order_for(view.seat) is not Order.SUIT or len(view.hand) < 3:
            return super().holding(view)
        groups = (grouped_by_suit(each, aces_high=True) for each in (following, without(view.hand, following)) if each)
        return f"You hold {len(view.hand)} cards. {'. '.join(groups)}."

    def arranged(self, view: View[T]) -> Cards:
        """The cards that may be laid come first."""
        return tuple(sorted(super().arranged(view), key=lambda card: c.Lay(card) not in view.moves))

    def announce(self, event: Event) -> Announcement | None:
        match event:
            case Laid(seat, card, leads, trumping):
                said = self.laying(seat, card, "A trump." * trumping, self.cue(Sound.LAY, seat))
                lead = f"{self.seats.does(seat, 'leads')} the {card.words}."
                return replace(said, text=lead) if leads and self.seats.dealt else said
            case Taken(trick):
                takes, haul = self.seats.does(trick.taker, "takes"), self._haul(event)
                cue = self.cue(Sound.PICK_UP, trick.taker)
                return Announcement(f"{takes} the trick{haul}.", f"{takes} it{haul}.", cue)
        return super().announce(event)

    def settle(self, view: View[T], heard: Heard) -> Settled:
        state, move = view.state, heard.move
        ours = next((each for each in heard.moves if isinstance(each, WeTook)), None)
        if ours and not self.seats.dealt and (ours == move or state.reckoning):
            return self._whose_outcome(state, heard, ours.share)
        number = self._number_in(heard)
        if number is not None and not self.seats.dealt and self._is_an_outcome(state, heard, number):
            return Took(((heard.seat, number),))
        if isinstance(move, c.Several) and not self.seats.dealt:
            return self._one_by_one(state, heard.seat, move.cards)
        if isinstance(move, c.Lay) and not move.card.suit and not state.reckoning:
            self.rules.expect_turn(state, heard.seat)
            return c.Lay(self._with_suit(view, heard.seat, move.card.rank))
        return move

    def _number_in(self, heard: Heard) -> int | None:
        return next((each.value for each in heard.moves if isinstance(each, c.Number)), None)

    def _whose_outcome(self, state: T, heard: Heard, share: int) -> list[c.Said]:
        asked = state.turn if state.reckoning else None
        if (seat := heard.seat if heard.named else asked if heard.sender is None else heard.sender) is not None:
            return [c.Said(Took(((seat, share),)))]
        answers: Answers = {c.Name(each): (c.Said(Took(((each, share),))),) for each in sorted(state.players)}
        raise Ask(Question(f"Who took {share}?", answers))

    def _is_an_outcome(self, state: T, heard: Heard, number: int) -> bool:
        could_be_a_card = self.rules.under_way(state) and number in range(Rank.TWO, Rank.JACK)
        return state.reckoning or (heard.named and not could_be_a_card)

    def _one_by_one(self, state: T, seat: int, cards: Cards) -> list[c.Said]:
        referee = self.referee(self.rules)
        for place, card in enumerate(cards):
            try:
                state = referee.obey(state, state.turn if place else seat, c.Lay(card), ignore)
            except (Refusal, Ask):
                doubt = f"I am not sure of the {card.words}, so I have taken none of those."
                raise Refusal(doubt, way_on="Call them one at a time.") from None
        return [c.Said(c.Lay(card), None if place else seat) for place, card in enumerate(cards)]

    def _with_suit(self, view: View[T], seat: int, rank: Rank) -> Card:
        state, dealt = view.state, self.seats.dealt
        if dealt:
            held = [card for card in view.hand if card.rank is rank]
            cards = sorted(card for card in held if c.Lay(card) in view.moves) or held[:1] or [Card(rank)]
        else:
            every = [card for card in PACK if card.rank is rank]
            unseen = set(self.rules.pack(len(state.players))).difference(state.gone)
            cards = [card for card in every if card in unseen] or every
        if not cards[1:]:
            return cards[0]
        answers: Answers = {c.NameSuit(card.suit): (c.Said(c.Lay(card), seat),) for card in cards if card.suit}
        text = f"Which {rank.word}: {listed((card.suit.word for card in cards if card.suit), 'or')}?"
        if not dealt and (following := Card(rank, state.led)) in cards and state.led not in state.voids(seat):
            text, answers = f"The {following.words}?", {c.Yes(): (c.Said(c.Lay(following), seat),), **answers}
        raise Ask(Question(text, answers, seat, private=dealt))

    def _so_far(self, state: T) -> str:
        if not state.led:
            return self.what_was_led(state)
        return f"{capital(state.led.word)} led. {self._ahead(state, in_full=False)}"

    def _ahead(self, state: T, *, in_full: bool) -> str:
        if unheard := self.rules.unheard(state):
            return f"I still need {listed(map(self.seats.whose, unheard))} {'cards' if unheard[1:] else 'card'}."
        trick = state.so_far
        card = trick.cards[trick.by.index(trick.taker)]
        name = card.words if in_full or card.suit is not state.led else card.rank.word
        yours = state.turn == self.seats.you and trick.taker in self.seats.side(state.turn)
        whose = f"Your partner's {name}" if yours else self.seats.owning(trick.taker, name)
        return f"{whose} is winning."

    def _cards_of(self, trick: Trick) -> str:
        laid = zip(trick.by, trick.cards, strict=True)
        return " ".join(f"{self.seats.subject(seat)}, {card.words}." for seat, card in laid)

    def summary(self, state: T) -> str:
        if state.reckoning:
            return "This deal is being scored."
        if state.pile or not state.past:
            return self._so_far(state) if state.pile else "No card has been laid in this deal."
        return f"{self.seats.subject(state.past[-1].taker)} took trick {len(state.past)}."

    @fact("what's trumps", "(what is|what are|what were|which suit is|what suit is) (trumps|trump)", "[what's] trump")
    def what_is_trumps(self, state: T) -> str:
        return f"{capital(state.trumps.word)} are trumps." if state.trumps else "There are no trumps."

    @fact("what was led", "(what's|what is|what has|what suit was|which suit was) [been] (led|the lead)", "who led")
    def what_was_led(self, state: T) -> str:
        if state.leader is None or not state.pile:
            return "Nothing has been led to this trick."
        if not state.led:
            return f"I did not hear {self.seats.whose(state.leader)} lead."
        return f"{self.seats.subject(state.leader)} led the {state.pile[0].words}."

    @fact(
        "who's winning this trick",
        "(who's|who is) (winning|taking) (the trick|this trick|this one|it)",
        "whose trick [is it|is this]",
        "(is my partner winning|(am I|are we) winning (this|the) trick)",
    )
    def who_is_winning(self, state: T) -> str:
        return self._ahead(state, in_full=True) if state.led else self.what_was_led(state)

    @fact(
        "last trick",
        "[what was|what was in|read] [the] (last|previous) trick",
        "who (took|won) (that|that trick|the trick|the last trick)",
    )
    def last_trick(self, state: T) -> str:
        if not (trick := state.past[-1] if state.past else state.last_deal_ended):
            return "No trick has been taken yet."
        return f"{self.seats.subject(trick.taker)} took it. {self._cards_of(trick)}"

    @fact(
        "how many tricks",
        "[how many] tricks [each|so far|have I got|have we got|do I have|do we have|have I taken|have we taken]",
        put_right=_PUT_RIGHT,
    )
    def how_many_tricks(self, state: T) -> str:
        sides = (side for side in self.seats.sides if side[0] in state.players)
        return " ".join(f"{self._side(side[0])}, {counted(state.tricks_of(side), 'trick')}." for side in sides)

    @fact("how many {suit} have gone", f"(how many|which|what) {{suit}} (have|are) {_GONE}")
    def suit_gone(self, state: T, suit: Suit) -> str:
        ranks = [card.rank.word for card in Order.RANK.of(state.gone, aces_high=True) if card.suit is suit]
        return f"{capital(counted(len(ranks), suit.word[:-1]))}{': ' * bool(ranks)}{listed(ranks)}."

    @fact("has the {card} gone", f"(has|is) {{card}} {_GONE}", "who (has|laid|played|took) {card}")
    def card_gone(self, state: T, card: Card) -> str:
        laid = [each for each in state.gone if each.could_be(card)]
        if not laid:
            return f"{f'The {card.words} has not' if card.suit else f'No {card.words} has'} been laid yet."
        return " ".join(f"{self.seats.subject(state.who_laid(each))} laid the {each.words}." for each in laid)

    @fact(
        "my {suit}",
        "(what|which|how many) {suit} (have I got|do I have)",
        "(read my|what are my|do I have any|have I got any) {suit}",
        private=True,
    )
    def my_suit(self, view: View[T], suit: Suit) -> str:
        cards = [card for card in view.hand if card.suit is suit]
        return f"{grouped_by_suit(cards, aces_high=True)}." if cards else f"You have no {suit.word}."

    def _side(self, seat: int) -> str:
        first, *others = self.seats.side(seat)
        return listed([self.seats.subject(first), *map(self.seats.name, others)])

    def takes_turns(self, state: T) -> bool:
        return not (state.stopped or state.reckoning or state.leader is None)

    def at_stake(self, state: T) -> Hashable:
        return super().at_stake(state), tuple(trick.taker for trick in state.past)

    def retraced(self, state: T, was: T) -> str:
        if state.over:
            return self.result(state)
        if not self.seats.dealt:
            return self.summary(state)
        return f"Trick {len(state.past) + 1}." if state.gone else "No card has been laid in this deal."

    def ahead_just_now(self, state: T) -> str:
        return f"In this trick: {self.who_is_winning(state)} In the game:" if state.led else ""

    def top(self, state: T) -> str:
        return self.who_is_winning(state)

    def suit(self, state: T) -> str:
        return self.what_was_led(state)

    def laid(self, state: T) -> str:
        return self._cards_of(state.so_far) if state.pile else self.what_was_led(state)

    def working(self, before: T, after: T) -> str:
        return self.last_trick(after) if len(after.past) > len(before.past) else ""

    def about_rank(self, rank: Rank) -> str:
        if rank in (Rank.ACE, Rank.TWO):
            return f"{capital(a_rank(rank))} is the {'highest' if rank is Rank.ACE else 'lowest'} of its suit."
        return f"{capital(a_rank(rank))} beats the lower cards of its own suit."

    def face_up(self, state: T) -> tuple[Shown, ...]:
        """A finished trick stays in sight until the next is led."""
        last = state.past[-1].cards if state.past and not state.pile else ()
        return Shown("trick", state.pile), Shown("last trick", last)

    def tallies(self, state: T) -> Mapping[str, Sequence[int]]:
        return {"tricks": [state.tricks_of((seat,)) for seat in range(len(self.seats))]}
