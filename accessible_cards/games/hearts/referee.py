"""Hearts with real cards: the first card says who leads, and a deal's points must add up."""

from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.cards import Card, Suit
from accessible_cards.english import listed
from accessible_cards.games.hearts.rules import (
    ALL_POINTS,
    QUEENS_POINTS,
    Hearts,
    HeartsRules,
    NothingElse,
    PassCards,
    ShotTheMoon,
    Told,
    points,
)
from accessible_cards.kits.tricks.referee import TrickReferee
from accessible_cards.kits.tricks.words import Took
from accessible_cards.table.kit.dialogue import Echo, Refusal
from accessible_cards.table.kit.events import Tell


class HeartsReferee(TrickReferee[Hearts]):
    rules: HeartsRules

    def _play(self, state: Hearts, seat: int, move: c.Move, tell: Tell) -> Hearts:
        if isinstance(move, PassCards | c.Pass):
            raise Refusal("Keep the passing to yourselves. I need only the cards that are laid.")
        if not self.under_way(state):
            state = self._turn_of(state, seat)
        after = super()._play(state, seat, move, tell)
        if isinstance(move, c.Lay) and points([move.card]):
            if not state.past:
                tell(NothingElse(seat, leading=False))
            elif seat == state.leader and not state.pile and move.card.suit is Suit.HEARTS and not state.broken:
                tell(NothingElse(seat, leading=True))
        return after

    def _check(self, state: Hearts, seat: int, card: Card) -> None:
        if not state.past and seat == state.leader and card != state.lowest_club:
            self._doubt(state, f"The {state.lowest_club.words} leads.", c.Said(c.Lay(card), seat))
        super()._check(state, seat, card)

    def _correct(self, state: Hearts, correction: c.Correction, tell: Tell) -> Hearts:
        if not isinstance(correction, ShotTheMoon):
            return super()._correct(state, correction, tell)
        self._expect_playing(state, correction.seat)
        taken = dict.fromkeys(state.players, 0) | {correction.seat: ALL_POINTS}
        return self._scored(state, taken, c.Said(correction), tell)

    def _reckoning(self, state: Hearts, tell: Tell) -> Hearts:
        if state.told:
            tell(Told(()))
        state = replace(state, reckoning=True, told=())
        return replace(state, turn=self.rules.untold(state)[0])

    def _back_to_the_cards(self, state: Hearts) -> Hearts:
        return replace(super()._back_to_the_cards(state), told=())

    def _with_the_rest(self, state: Hearts, seat: int) -> Took:
        others = {each: state.points_of(each) for each in state.players} | dict(state.told) | {seat: 0}
        return Took(tuple((others | {seat: max(ALL_POINTS - sum(others.values()), 0)}).items()))

    def _outcome(self, state: Hearts, took: Took, tell: Tell) -> Hearts:
        (seat, share), *more = took.shares
        if state.past and not (more or state.reckoning):
            last = state.past[-1]
            if share == state.points_of(seat) or (seat, share) == (last.taker, points(last.cards)):
                raise Echo(f"Yes. {self.seats.does(seat, 'has')} {state.points_of(seat)} in this deal so far.")
        if len(given := dict(took.shares)) < len(took.shares):
            raise Refusal("That names someone twice. Give each player's points once.")
        for seat in given:
            self._expect_playing(state, seat)
        told = dict(state.told) | given
        # After a moon, a family may give what was scored in place of what was taken.
        as_scored = set(told.values()) <= {0, ALL_POINTS} and 1 < sum(map(bool, told.values())) < len(state.players)
        if as_scored and list(given.values()).count(ALL_POINTS) == len(state.players) - 1:
            told = dict.fromkeys(state.players, 0) | given
        whole, total = len(told) == len(state.players), sum(told.values())
        if as_scored and whole and total == ALL_POINTS * (len(told) - 1):
            told = {seat: ALL_POINTS - each for seat, each in told.items()}
        elif total != ALL_POINTS if whole else total > ALL_POINTS and not as_scored:
            have = listed(f"{self.seats.name(seat)} {each}" for seat, each in told.items())
            again = f"I heard {have}. Give the one that is wrong again." if state.told else "Count them again."
            raise Refusal(f"That makes {total}, but a deal has {ALL_POINTS} points.", way_on=again)
        if whole:
            return self._scored(state, told, c.Said(took), tell)
        tell(Told(took.shares))
        state = replace(state, reckoning=True, told=tuple(told.items()))
        return replace(state, turn=self.rules.untold(state)[0])

    def _scored(self, state: Hearts, taken: dict[int, int], said: c.Said, tell: Tell) -> Hearts:
        if max(taken.values()) < QUEENS_POINTS:
            self._doubt(state, f"Whoever took the queen of spades has at least {QUEENS_POINTS}.", said)
        for seat, each in taken.items():
            if each < state.points_of(seat) and any(state.counts):
                self._doubt(state, f"{self.seats.does(seat, 'has')} taken {state.points_of(seat)} already.", said)
        return self.rules.score(state, taken, tell)
