"""How 99 is spoken of, and how a called total becomes a card."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound
from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Topic
from accessible_cards.english import a_rank, capital, figure, listed, number_words
from accessible_cards.games.ninety_nine import rules
from accessible_cards.games.ninety_nine.powers import LIMIT, PLAIN, POWERS
from accessible_cards.games.ninety_nine.referee import LayUnnamed, Reverse, TotalCalled, named_cards
from accessible_cards.games.ninety_nine.rules import LayAs, Minus, NinetyNine, NinetyNineRules, Plus
from accessible_cards.kits.direction import PUT_RIGHT, SetDirection, Skipped, missing_a_turn, way_round
from accessible_cards.kits.powers import sentence
from accessible_cards.kits.totals import called_total, no_card_makes
from accessible_cards.table.kit import bearings
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Answers, Ask, Echo, Orders, Prompt, Question, Refusal, offer
from accessible_cards.table.kit.events import Event
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host
from accessible_cards.table.kit.offers import A_RANK, saying
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Shown, laid_out


class NinetyNineHost(Host[NinetyNine]):
    rules: NinetyNineRules

    def prompt(self, view: View[NinetyNine]) -> Prompt:
        return Prompt(
            self.call_on(view.turn),
            (*saying("can't go"), self.a_card(A_RANK)),
            "Name a card that keeps the total to 99 or less, or say can't go.",
            space="can't go",
            private=self.hand(view.hand, view.turn) if self.seats.dealt else "",
        )

    def summary(self, state: NinetyNine) -> str:
        return f"The total is {figure(state.total)}."

    def way_round(self, state: NinetyNine) -> str:
        return way_round(clockwise=state.clockwise) if len(self.rules.still_in(state, 0)) > 2 else ""

    def ways_to_lay(self, card: Card) -> Sequence[c.Lay]:
        return self.rules.ways_to_lay(card)

    def reversal(self, state: NinetyNine) -> c.Correction | None:
        return SetDirection(not state.clockwise) if self.way_round(state) else None

    def recap(self, state: NinetyNine) -> str:
        return f"{self.summary(state)} {'' if state.clockwise else self.way_round(state)}".strip()

    def bearings(self, state: NinetyNine) -> Sequence[Bearing]:
        return bearings.total(), bearings.turn(self.seats)

    def face_up(self, state: NinetyNine) -> tuple[Shown, ...]:
        return (laid_out("pile", named_cards(state), "laid" if state.clockwise else "laid, play reversed"),)

    def top(self, state: NinetyNine) -> str:
        unnamed = len(state.pile) - 1 in state.guesses
        return f"Only the total was called. {self.summary(state)}" if unnamed else super().top(state)

    @fact(Topic.DIRECTION, put_right=PUT_RIGHT)
    def direction(self, state: NinetyNine) -> str:
        return (
            super().direction(state) if state.clockwise else f"Reversed, so anticlockwise: {self.order_of_play(state)}."
        )

    @fact("which cards are special", "(what|which) are the special cards", "what cards are special")
    def special_cards(self, state: NinetyNine) -> str:
        return POWERS.summary(self.rules.house)

    def owed(self, state: NinetyNine) -> str:
        return "Draw one card after each that you lay."

    def laid(self, state: NinetyNine) -> str:
        names = ("a card" if n in state.guesses else card.rank.word for n, card in enumerate(state.pile))
        return f"Laid so far: {', '.join(names)}." if state.guesses else super().laid(state)

    def needs(self, state: NinetyNine, seat: int) -> str:
        return f"{self.summary(state)} There is room for {LIMIT - state.total} more."

    def shuffling(self, state: NinetyNine) -> str:
        return "No, only before the game. Used cards go under the pack."

    def about_rank(self, rank: Rank) -> str:
        return sentence(rank, self.rules.sums.power[rank])

    def working(self, before: NinetyNine, after: NinetyNine) -> str:
        if not after.pile or after.laid != before.laid + 1 or len(after.pile) - 1 in after.guesses:
            return ""
        return (
            f"It was {figure(before.total)}. {self.about_rank(after.pile[-1].rank)} That makes {figure(after.total)}."
        )

    def announce(self, event: Event) -> Announcement | None:
        match event:
            case rules.Laid(seat, card, total, reverses, chosen):
                then = capital(f"{figure(total)}.{' Reverse.' if reverses else ''}")
                how = {0: "", 10: "Ten on. ", -10: "Ten off. "}.get(chosen, f"As {number_words(chosen)}. ")
                lesson = "" if self.rules.sums.power[card.rank] is PLAIN else self.about_rank(card.rank)
                return self.laying(seat, card, how + then, self.cue(Sound.TOTAL, seat, total / LIMIT), lesson)
            case Skipped(seat):
                return missing_a_turn(self.seats, seat)
            case TotalCalled(seat, total):
                return Announcement(f"{capital(figure(total))}.", cue=self.cue(Sound.TOTAL, seat, total / LIMIT))
            case rules.Stuck(seat):
                return Announcement(f"{self.seats.subject(seat)} can't go.", "") if self.seats.dealt else None
            case rules.PileTurnedOver():
                dealt = self.seats.dealt
                return Announcement("The pile is turned over to make the pack." if dealt else "Turn the pile over.", "")
        return super().announce(event)

    def settle(self, view: View[NinetyNine], heard: Heard) -> c.Command:
        state, sums = view.state, self.rules.sums
        if isinstance(heard.move, Reverse):
            return self._reverse(view, heard.seat)
        total = called_total(heard, self.rules.house)
        if isinstance(heard.move, rules.Adds):
            total = c.Number(state.total + heard.move.number)
        if total is None:
            return self._with_its_choice(view, heard.seat, heard.move) if isinstance(heard.move, c.Lay) else heard.move
        if total.value == -10 and not sums.below_zero and (ranks := [r for r in Rank if -10 in sums.ways[r]]):
            return self._one_of(view, heard.seat, [self._ways(rank)[0] for rank in ranks])
        if total.points is not None and 0 < total.points <= 10:
            # There are no points in 99, so in "twenty-three, five" the five is the card.
            return self._with_its_choice(view, heard.seat, c.Lay(Card(Rank(total.points)), total.value))
        if total.value == state.total and self.rules.house["calls"] == "cards" and state.total > 10:
            raise Echo(f"Yes, {state.total}.")
        self.rules.expect_turn(state, heard.seat)
        if total.value > LIMIT:
            raise Refusal(f"The total cannot pass 99. It is {figure(state.total)}.", public=True)
        return self._card_making(view, heard.seat, total.value)

    def _ways(self, rank: Rank) -> Sequence[c.Lay]:
        return self.ways_to_lay(Card(rank))

    def _card_making(self, view: View[NinetyNine], seat: int, total: int) -> c.Command:
        """Which card it was matters only if the turn hangs on it, or if a hand would lose a better one."""
        ranks = sorted({card.rank for card in view.hand}) if self.seats.dealt else Rank
        ways = (way for rank in ranks for way in self._ways(rank))
        moves = [way for way in ways if self.rules.total_after(view.state.total, way) == total]
        if not moves:
            raise no_card_makes(total, self.rules, view.state)
        powers = {self.rules.sums.power[move.card.rank] for move in moves}
        turns_differ = len({(power.reverses, power.skips) for power in powers}) > 1
        best_card = self.seats.dealt and len(powers) > 1 and any(each.makes_limit or each.adds[1:] for each in powers)
        if turns_differ or best_card or not moves[1:]:
            return self._one_of(view, seat, moves)
        last = moves[-1]
        return last if self.seats.dealt else LayUnnamed(last.card, total, getattr(last, "adds", 0))

    def _one_of(self, view: View[NinetyNine], seat: int, moves: Sequence[c.Lay]) -> c.Lay:
        moves = [move for move in moves if any(map(move.card.could_be, view.hand))] or moves
        if not moves[1:]:
            return moves[0]
        question = f"{capital(listed((a_rank(move.card.rank) for move in moves), 'or'))}?"
        answers: Answers = {c.Lay(move.card): (c.Said(move, seat),) for move in moves}
        raise Ask(Question(question, answers, seat, private=self.seats.dealt, or_else=(A_RANK,)))

    def _with_its_choice(self, view: View[NinetyNine], seat: int, move: c.Lay) -> c.Lay:
        """The number after such a card is what it adds, or the total that it makes."""
        state, ways = view.state, [way for way in self.ways_to_lay(move.card) if isinstance(way, LayAs)]
        held = not self.seats.dealt or any(map(move.card.could_be, view.hand))
        if not ways or move in ways or state.adrift or not held:
            return move
        self.rules.expect_turn(state, seat)
        totals = {way: self.rules.total_after(state.total, way) for way in ways}
        meant = [way for way in ways if move.total in (way.adds, totals[way])]
        fitting = [way for way in meant or ways if totals[way] <= LIMIT] or meant or ways[:1]
        if not fitting[1:]:
            return fitting[0] if meant or move.total is None else replace(fitting[0], total=move.total)
        raise Ask(self._which_way(totals, seat))

    def _which_way(self, totals: Mapping[LayAs, int], seat: int) -> Question:
        def reads(said: c.Said) -> Orders | None:
            match said.command:
                case Plus() | Minus() if min(way.adds for way in totals) < 0:
                    number = 10 if said.command == Plus() else -10
                case c.Number(number) | rules.Adds(number) | LayAs(adds=number):
                    pass
                case _:
                    return None
            meant = [way for way in totals if way.adds == number] or [way for way in totals if totals[way] == number]
            return (c.Said(meant[0], seat),) if meant else None

        names = [way.choice.removeprefix("as ") for way in totals]
        bare: Answers = {replace(way, card=Card(way.card.rank)): (c.Said(way, seat),) for way in totals}
        return Question(
            f"{capital(listed(names, 'or'))}?", bare, seat, private=self.seats.dealt, reads=reads, needs_a_menu=True
        )

    def _reverse(self, view: View[NinetyNine], seat: int) -> c.Command:
        """Straight after a card that reverses, it may be only a remark on that one."""
        state, moves = view.state, [c.Lay(Card(r)) for r, power in self.rules.sums.power.items() if power.reverses]
        if not moves:
            raise Refusal("No card reverses, by these rules. Name the card.", public=True)
        last = next((c.Lay(Card(card.rank)) for card in state.pile[-1:]), None)
        if last and last in moves and not self.seats.dealt and seat == state.turn:
            raise Ask(offer(f"I have one {last.card.words}. Is this another?", c.Said(last, seat)))
        return self._one_of(view, seat, moves)
