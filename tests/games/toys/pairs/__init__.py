"""A toy with tricks and partners. The highest trump, or else the highest of the suit led, takes the trick."""

from dataclasses import dataclass, replace

from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import Card, Suit
from accessible_cards.commands import Correction, Lay
from accessible_cards.english import card_names
from accessible_cards.language.grammar import Phrase
from accessible_cards.table.kit.dealing import Dealing
from accessible_cards.table.kit.dialogue import Prompt, Refusal
from accessible_cards.table.kit.events import Corrected, Public
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.game import Choice, Game, Section
from accessible_cards.table.kit.host import Host
from accessible_cards.table.kit.offers import A_CARD, Kind, Offer, one_of
from accessible_cards.table.kit.referee import Referee
from accessible_cards.table.kit.rules import Rules, State
from accessible_cards.table.kit.zones import laid_out

TRICKS_TO_WIN = 4


@dataclass(frozen=True, kw_only=True)
class Pairs(State):
    trumps: Suit = Suit.HEARTS
    tricks: int = 0


class SetTrumps(Correction):
    WORDS = "{suit} are trumps"
    suit: Suit


class Laid(Public):
    seat: int
    card: Card


class Took(Public):
    seat: int


class PairsRules(Rules[Pairs]):
    state_type = Pairs
    NEEDS_EVERYONE = True

    def fresh_round(self, state):
        return replace(state, trumps=list(Suit)[state.round % 4], tricks=0)

    def play(self, state, seat, move, tell):
        self.expect_turn(state, seat)
        if not (isinstance(move, Lay) and move.card.suit):
            raise Refusal("Name a card and its suit.", public=True)
        tell(Laid(seat, move.card))
        trick = (*state.pile, move.card)
        if len(trick) < len(self.seats):
            return replace(state, pile=trick, turn=self.next_turn(state, seat))
        best = max(trick, key=lambda card: (card.suit is state.trumps, card.suit is trick[0].suit, card.rank))
        taker = self.seats.left_of(seat)[trick.index(best)]
        tell(Took(taker))
        state = self.scored(
            replace(state, pile=(), turn=taker, tricks=state.tricks + 1), taker, state.scores[taker] + 1
        )
        if state.scores[taker] == TRICKS_TO_WIN:
            return self.win(state, [taker], tell)
        return self.next_round(state, tell) if state.tricks == PairsDealing.HAND_SIZE else state


class PairsDealing(Dealing[Pairs]):
    HAND_SIZE = 3

    def _play(self, state, hidden, seat, move, tell):
        self.rules.expect_turn(state, seat)
        if isinstance(move, Lay):
            move, led = Lay(self.held(hidden.hands[seat], move.card)), {card.suit for card in state.pile[:1]}
            if move.card.suit not in led and led & {card.suit for card in hidden.hands[seat]}:
                raise Refusal("You must follow suit.")
            hidden = hidden.laid(seat, (move.card,))
        return self.rules.play(state, seat, move, tell), hidden


class PairsReferee(Referee[Pairs]):
    def _correct(self, state, correction, tell):
        if not isinstance(correction, SetTrumps):
            return super()._correct(state, correction, tell)
        tell(Corrected(correction))
        return replace(state, trumps=correction.suit)


_SET_TRUMPS = Offer("{way} are trumps", (one_of(Kind.WAY, (each.word for each in Suit), "Which suit?"),), "Set trumps")


class PairsHost(Host[Pairs]):
    SUITS_MATTER = True

    def prompt(self, view):
        return Prompt(self.call_on(view.turn), (self.a_card(A_CARD),), "Follow suit if you can.")

    def face_up(self, state):
        return (laid_out("trick", state.pile),)

    @fact("what's trumps", "(what are trumps|which suit is trumps)", put_right=(_SET_TRUMPS,))
    def summary(self, state):
        return f"Trumps are {state.trumps.word}."

    @fact("my trumps", private=True)
    def held_trumps(self, view):
        return f"Your trumps: {card_names(card for card in view.hand if card.suit is view.state.trumps) or 'none'}."

    def announce(self, event):
        if isinstance(event, Laid):
            return self.laying(event.seat, event.card, "", self.cue(Sound.LAY, event.seat))
        if isinstance(event, Took):
            return Announcement(f"{self.seats.does(event.seat, 'takes')} the trick.")
        return super().announce(event)


GAME = Game(
    id="pairs",
    title="Pairs",
    players=range(4, 5),
    usual_players=4,
    partners_at=(4,),
    house_rules=(),
    phrases=(Phrase(SetTrumps, "{suit} are trumps"),),
    rules=PairsRules,
    host=PairsHost,
    referee=PairsReferee,
    dealing=PairsDealing,
    explain=lambda house: [Section("The aim", "With your partner, be first to take four tricks.")],
    choose=lambda view, level, random: Choice(view.moves[0], "Lay your first card that goes."),
)
