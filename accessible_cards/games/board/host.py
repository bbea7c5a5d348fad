"""The board reads back each new score, who leads, and any round."""

from collections.abc import Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.english import figure, listed
from accessible_cards.games.board.referee import Bust, GameOver, NotPartners, Paired, Partners, Rescore, Rescored
from accessible_cards.games.board.rules import BoardRules, MissedRound, Sheet
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Answers, Ask, Awaited, Echo, Prompt, Question, Refusal, offer
from accessible_cards.table.kit.events import Event, RoundBegun, ScoreChanged
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import ABOUT_CARDS, Heard, Host
from accessible_cards.table.kit.offers import NUMBER, Kind, Offer, Option, Slot, one_of
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Shown

_MOST_IN_A_HEADLINE = 4
_ADD_OR_TAKE = Slot(Kind.WAY, (Option("pegs", "add"), Option("minus", "take off")), usual=0)
_KEYS = "Type the points and press {choose}, or press {player} to choose a player."


class BoardHost(Host[Sheet]):
    PEGS = True
    rules: BoardRules

    def __init__(self, rules: BoardRules) -> None:
        super().__init__(rules)
        self.lowest_wins = rules.lowest_wins

    def prompt(self, view: View[Sheet]) -> Prompt:
        name, state, rules = self.seats.names[0], view.state, self.rules
        ways = f"{name} loses a life, or {name} has 2" if rules.lives else f"{name} 4, {name} minus 2, or {name} has 45"
        text = self._lead(state) if state.back_pegs or len(set(state.scores)) > 1 else "Ready."
        if rules.counts_down_from:
            text = self.needs(state, state.turn)
        elif rules.lowest_wins and (waiting := rules.still_to_come(state)):
            text = f"{listed(map(self.seats.name, waiting))} to come."
        help = f"Say a name and the score, such as: {ways}."
        return Prompt(text, self._offers(state), help, waits_for=Awaited.ANYONE)

    def _offers(self, state: Sheet) -> tuple[Offer, ...]:
        who = one_of(Kind.SEAT, self.seats.names)
        if self.rules.lives:
            loses = "{seat} loses a life"
            return (Offer(loses, (replace(who, label=loses),), keys="Press {player} to choose a player."),)
        slots = replace(who, label="Score for {seat}", usual=state.turn), replace(NUMBER, ask="Points for {seat}?")
        return (Offer("{seat} {way} {number}", (*slots, _ADD_OR_TAKE), keys=_KEYS),)

    def corrections(self) -> list[Offer]:
        """It has no cards to put right."""
        offers = [each for each in super().corrections() if each not in ABOUT_CARDS[:-1]]
        others = one_of(Kind.WAY, self.seats.names, "Partners with whom?")
        return (
            [*offers, Offer("{seat} and {way} are partners", (others,), "Has a partner")]
            if self.seats.names[2:]
            else offers
        )

    def bearings(self, state: Sheet) -> Sequence[Bearing]:
        return ()

    def score_sheet(self, state: Sheet) -> tuple[dict[int, dict[int, int]], Offer | None]:
        rounds = {number: state.entries(number) for number in range(state.first_row, state.last_row + 1)}
        points = replace(NUMBER, ask="Round {place}: points for {seat}?")
        sign = Slot(Kind.WAY, (Option("", "change"), Option("minus", "make it minus")), usual=0)
        return rounds, Offer("{seat} had {way} {number} in round {place}", (points, sign))

    def summary(self, state: Sheet) -> str:
        return self.scores(state)

    def headline(self, state: Sheet) -> str:
        few = len(self.seats.sides) <= _MOST_IN_A_HEADLINE
        return " : ".join(str(state.scores[side[0]]) for side in self.seats.sides) if few else ""

    def face_up(self, state: Sheet) -> tuple[Shown, ...]:
        return ()

    def settle(self, view: View[Sheet], heard: Heard) -> c.Command:
        number = next((move for move in heard.moves if isinstance(move, c.Number)), None)
        if number is None:
            return heard.move
        seats = self.rules.everyone_in(view.state) if view.state.company.left else range(len(self.seats))
        answers: Answers = {c.Name(seat): (c.Said(c.AddPoints(seat, number.value)),) for seat in seats}
        raise Ask(Question(f"{number.value} for whom?", answers))

    def reread(self, state: Sheet, correction: c.Correction) -> c.Said:
        """Where the lowest wins, the end of the game hangs on who has scored in this round."""
        if isinstance(correction, Partners):
            return self._with_their_score(state, correction)
        waiting = self.rules.still_to_come(state) if self.rules.points_are_bad else []
        if waiting and isinstance(correction, c.NewRound | GameOver):
            missing = f"{self.seats.all_do(waiting, 'has')} no score in this round."
            raise Ask(offer(f"{missing} Go on without?", c.Said(correction)))
        if not (isinstance(correction, c.AddPoints) and correction.points < 0 and self.rules.points_are_bad):
            return super().reread(state, correction)
        seat = correction.seat
        numbers = [number for number in range(state.first_row, state.last_row + 1) if seat in state.entries(number)]
        if not numbers:
            return c.Said(correction)
        mend = c.Said(Rescore(seat, state.entries(numbers[-1])[seat] + correction.points, numbers[-1]))
        if numbers[-1] == state.last_row:
            return mend
        answers: Answers = {c.Yes(): (c.Said(correction),), c.No(): (mend,)}
        raise Ask(Question(f"Is that {self.seats.whose(seat)} score for this round?", answers))

    def _with_their_score(self, state: Sheet, partners: Partners) -> c.Said:
        together = set(partners.seats) <= set(self.seats.side(partners.seats[0]))
        if together != isinstance(partners, NotPartners):
            raise Echo(f"Yes, {partners.words(self.seats.names)}.")
        for side in (
            side for side in map(self.seats.side, partners.seats) if not together and {*side} - {*partners.seats}
        ):
            raise Refusal(f"First say: {NotPartners(side).words(self.seats.names)}.")
        start = self.rules.lives or self.rules.counts_down_from
        scores = [state.scores[side[0]] for side in dict.fromkeys(map(self.seats.side, partners.seats))]
        if together or sum(score != start for score in scores) < 2:
            return c.Said(partners)
        as_it_is = (c.Said(replace(partners, pooled=False)),) if len(set(scores)) == 1 else ()
        have = " ".join(self.status(state, seat) for seat in partners.seats)
        text = f"{have} Shall I put those together, making {self.score(self.rules.pooled(state, partners.seats))}?"
        raise Ask(Question(text, {c.Yes(): (c.Said(partners),), c.No(): as_it_is}))

    def status(self, state: Sheet, seat: int) -> str:
        side = self.seats.side(seat)
        return (
            f"{self.seats.all_do(side, 'has')} {self.standing(state, seat)}."
            if side[1:]
            else super().status(state, seat)
        )

    def needs(self, state: Sheet, seat: int) -> str:
        if self.rules.counts_down_from:
            return f"{self.seats.does(seat, 'needs')} {state.scores[seat]}."
        return self.status(state, seat) if self.lowest_wins else super().needs(state, seat)

    @fact("read round {number}", "[read] [out] round {number}")
    def round(self, state: Sheet, number: int) -> str:
        entries = state.entries(number)
        scores = (f"{self.seats.names[s]}, {figure(entries[s])}." for s in self.seats.clockwise if s in entries)
        return f"Round {number}. {' '.join(scores)}"

    @fact("read the last round", "(read last round)")
    def last_round(self, state: Sheet) -> str:
        return self.round(state, max(state.last_row, 1))

    @fact("whose score is still to come", "(whose score is|who is|who's) [still] to come", "(who's still to score)")
    def still_to_come(self, state: Sheet) -> str:
        if waiting := self.rules.still_to_come(state):
            return f"Still to come in round {state.last_row}: {listed(map(self.seats.name, waiting))}."
        return f"Nobody's. Round {state.last_row + 1} is next, and {self.seats.name(state.turn)} is first."

    def aim(self, state: Sheet) -> str:
        return self._aim() if self.lowest_wins else super().aim(state)

    def announce(self, event: Event) -> Announcement | None:
        names = [listed(self.seats.names[each] for each in self.seats.side(seat)) for seat in range(len(self.seats))]
        match event:
            case Paired(partners, score):
                on = "" if isinstance(partners, NotPartners) else f", on {self.score(score)}"
                return self.news(f"{partners.words(self.seats.names)}{on}.", partners.seats[0], Sound.PEG)
            case RoundBegun(_, 1):
                return Announcement(self._aim())
            case Bust(seat, points, left):
                return self.news(f"{names[seat]}, {points}. Bust, so still {left}.", seat, Sound.LIFE_LOST)
            case MissedRound(seat, number, points, score):
                text = f"{names[seat]} missed round {number}, and scores {figure(points)}, making {figure(score)}."
                return self.news(text, seat, Sound.PEG)
            case Rescored(given, was, score):
                text = f"Round {given.number}: {figure(given.points)} for {names[given.seat]}, not {figure(was)}."
                return self.news(
                    f"{text} {self.seats.all_do(self.seats.side(given.seat), 'has')} {figure(score)}.",
                    given.seat,
                    Sound.PEG,
                )
            case ScoreChanged(seat, added, scores) if added and self.rules.counts_down_from:
                return self.news(f"{names[seat]}, {figure(added)}, leaving {scores[seat]}.", seat, Sound.PEG)
            case ScoreChanged(seat, added, scores, was) if added and was + added != scores[seat]:
                return self.news(f"{names[seat]}, {figure(added)}. That passes the target.", seat, Sound.PEG)
            case ScoreChanged(seat, added, scores) if added not in (0, scores[seat]):
                return self.news(f"{names[seat]}, {figure(added)}, making {figure(scores[seat])}.", seat, Sound.PEG)
        return super().announce(event)

    def _aim(self) -> str:
        rules = self.rules
        if rules.lives:
            return f"{self.score(rules.lives)} each."
        if rules.counts_down_from:
            return f"Down from {rules.counts_down_from}, to exactly 0."
        if rules.lowest_wins:
            return f"Lowest wins, when someone reaches {rules.target}." if rules.target else "Lowest wins."
        return f"First to {rules.target}." if rules.target else "No target."

    def _lead(self, state: Sheet) -> str:
        leaders, seats = self.rules.leaders(state), range(len(self.seats))
        others = [state.scores[seat] for seat in seats if seat not in (*leaders, *state.company.left)]
        if not others:
            return "All level." if len(self.seats.sides) > 1 and leaders[1:] else "Ready."
        margin = min(abs(state.scores[leaders[0]] - score) for score in others)
        return f"{self.seats.all_do(leaders, 'leads')} by {margin}."
