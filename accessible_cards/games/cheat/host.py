"""How Cheat is spoken of. Big hands are read by rank, since suits never matter."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound, Urgency
from accessible_cards.cards import PACK, Cards, Order
from accessible_cards.english import capital, counted, grouped_by_rank, number_words, of_a_rank
from accessible_cards.games.cheat import rules
from accessible_cards.games.cheat.dealing import ReallyLaid, TookPile
from accessible_cards.games.cheat.referee import OutInstead
from accessible_cards.games.cheat.rules import (
    Call,
    Cheat,
    CheatRules,
    Claim,
    of_each_rank,
    sequence_asks,
)
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Answers, Ask, Awaited, Echo, Prompt, Question, Refusal, offer
from accessible_cards.table.kit.events import Event
from accessible_cards.table.kit.facts import fact
from accessible_cards.table.kit.host import Heard, Host, Settled
from accessible_cards.table.kit.offers import RANK, YES_OR_NO, Kind, Offer, Slot, saying, up_to
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Shown

_HOW_TO_LAY = "Say a claim, such as two sevens. To cheat, name the real cards first: a four and a king as two sevens."


@cache
def _offer(most: int, *, dealt: bool) -> Offer:
    claim = (
        up_to(most, "Claim how many?", "Claim {count}"),
        replace(RANK, ask="{count} of which rank?", label="{count} {rank}"),
    )
    said = Offer(
        "{count} {rank}",
        claim,
        keys="For a claim press its number and then its rank: {ranks}.",
        check="Claim {count} {rank}?",
    )
    if not dealt:
        return said
    return replace(
        said,
        line="lay {cards} as {count} {rank}",
        slots=(Slot(Kind.CARDS, most=2 * len(PACK)), *claim),
        label="Lay",
        keys="Press a rank, then {mark} for each card of it. {choose} offers the honest claim.",
        if_unlike="a lie",
    )


def _with_any_wad(claim: rules.Claimed) -> str:
    return of_a_rank(claim.count, claim.rank) + (", with a thick wad" if claim.wad else "")


class CheatHost(Host[Cheat]):
    lowest_wins = True
    rules: CheatRules

    def prompt(self, view: View[Cheat]) -> Prompt:
        state, seat = view.state, view.turn
        if state.accuser is not None:
            text = f"Was {self.seats.name(state.claimer)} honest?"
            return Prompt(text, YES_OR_NO, "Someone else checks the cards just laid. Say yes or no.")
        if state.out or (self.seats.dealt and state.open):
            text = "Cheat or pass?" if self.seats.dealt else "Does anyone call?"
            lines, help = ("cheat", "pass"), "Say cheat to call that claim, or pass."
            return Prompt(text, saying(*lines), help, "pass", yes_and_no=lines, waits_for=Awaited.A_CALL)
        claiming = _offer(of_each_rank(self.rules.house), dealt=self.seats.dealt)
        asks = sequence_asks(state, self.rules.house)
        text = self.call_on(seat) + (f" {capital(asks)}." if asks else "")
        if self.seats.dealt:
            return Prompt(text, (claiming,), _HOW_TO_LAY)
        help = "Say each claim, such as three sevens. To call one, say a name and cheat. Say out after a last card."
        return Prompt(text, (*(saying("cheat", "out") if state.open else ()), claiming), help)

    def summary(self, state: Cheat) -> str:
        if not state.claims:
            return "The pile is empty."
        in_pile = counted(sum(each.count for each in state.claims), "card")
        claim = f"{self.seats.subject(state.claimer)} claimed {_with_any_wad(state.claims[-1])}."
        return f"{claim} The pile should hold {in_pile}."

    top = owed = summary

    def bearings(self, state: Cheat) -> Sequence[Bearing]:
        def out(answer: c.Command) -> c.Command | None:
            return (OutInstead if state.out else c.PutOut)(answer.seat) if isinstance(answer, c.Name) else None

        def is_out(now: Cheat, told: OutInstead | c.PutOut) -> bool:
            return told.seat in now.winners or (now.out and bool(now.claims) and now.claimer == told.seat)

        who = Bearing("Who has no cards left?", saying(*self.seats.names), out, is_out)
        return (
            (who,) if state.out and not state.over else (*super().bearings(state), who._replace(after_no_answer=True))
        )

    @fact("what can I claim", "(what|which) rank [is it|is next|comes next|do I need]", "what do I have to claim")
    def next_rank(self, state: Cheat) -> str:
        return f"{capital(sequence_asks(state, self.rules.house) or 'any rank')}."

    def aim(self, state: Cheat) -> str:
        return "The first with no cards wins."

    def laid(self, state: Cheat) -> str:
        if not state.claims:
            return self.summary(state)
        claims = (f"{self.seats.subject(each.seat)}, {_with_any_wad(each)}." for each in state.claims)
        return f"{' '.join(claims)} That is {counted(sum(each.count for each in state.claims), 'card')}."

    def headline(self, state: Cheat) -> str:
        return capital(_with_any_wad(state.claims[-1])) if state.claims else ""

    def face_up(self, state: Cheat) -> tuple[Shown, ...]:
        return ()

    def standing(self, state: Cheat, seat: int) -> str:
        return counted(state.counts[seat], "card") if state.counts else ""

    def scores(self, state: Cheat) -> str:
        return super().scores(state) if state.counts else "There are no scores. The first with no cards wins."

    def progress(self, state: Cheat) -> Sequence[int]:
        return state.counts

    def status(self, state: Cheat, seat: int) -> str:
        return (
            super().status(state, seat) if state.counts else "I cannot count the cards, since they are laid face down."
        )

    def shuffling(self, state: Cheat) -> str:
        return "Only once, before the deal."

    def hand(self, cards: Cards, seat: int) -> str:
        if len(cards) > 4 and self.order_for(seat) is Order.RANK:
            return f"You hold {len(cards)} cards: {grouped_by_rank(cards)}."
        return super().hand(cards, seat)

    def options(self, moves: Sequence[c.Move]) -> str:
        if not any(isinstance(move, Claim) for move in moves):
            return super().options(moves)
        return self._may_claim("of any rank" if self.rules.house["sequence"] == "any" else "of a rank that follows")

    def what_can_be_done(self, view: View[Cheat]) -> str:
        asks = sequence_asks(view.state, self.rules.house) or "of any rank"
        return (
            self._may_claim(asks) if any(isinstance(move, Claim) for move in view.moves) else self.options(view.moves)
        )

    def _may_claim(self, what: str) -> str:
        return f"You can lay any cards, and claim one to {number_words(of_each_rank(self.rules.house))} {what}."

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case rules.Claimed(seat, count, rank):
                claim = of_a_rank(count, rank)
                text = f"{seats.does(seat, 'claims')} {claim}." if seats.dealt else f"{capital(claim)}."
                brief = f"{seats.names[seat]}, {claim}." if seats.dealt and seat != seats.you else f"{capital(claim)}."
                return Announcement(text, brief, self.cue(Sound.LAY, seat))
            case ReallyLaid(_, cards):
                return Announcement(f"You really laid {grouped_by_rank(cards)}.", "")
            case rules.WadNoticed(seat):
                return Announcement(f"{seats.does(seat, 'lays')} a thick wad!", urgency=Urgency.VITAL)
            case rules.WentOut(seat):
                return self.news(f"{seats.does(seat, 'has')} no cards left!", seat, Sound.CALL)
            case rules.Called(accuser, _):
                return self.news(f"{seats.does(accuser, 'calls')} cheat!", accuser, Sound.CALL)
            case rules.Checked(claimer, honest, loser):
                verdict = f"{seats.does(claimer, 'was')} {'honest' if honest else 'cheating'}."
                return self.news(f"{verdict} {seats.does(loser, 'picks up')} the pile.", loser, Sound.PICK_UP)
            case TookPile(_, cards):
                return Announcement(f"You get {grouped_by_rank(cards)}.", f"{capital(counted(len(cards), 'card'))}.")
            case rules.Stood():
                return Announcement("Nobody calls.", "")
        return super().announce(event)

    def settle(self, view: View[Cheat], heard: Heard) -> Settled:
        state = view.state
        if isinstance(heard.move, rules.CallOn | rules.Accused):
            if state.open and heard.move.seat != state.claimer:
                late = f"It is too late to call {self.seats.name(heard.move.seat)}."
                raise Refusal(f"{late} The last claim is {self.seats.whose(state.claimer)}.", public=True)
            heard = replace(heard, moves=[Call() if isinstance(heard.move, rules.CallOn) else rules.Lying()])
        accused = state.open and heard.seat == state.claimer and heard.named
        if isinstance(heard.move, rules.Lying):
            if state.accuser is not None:
                return rules.Verdict(False)
            # In "Tom is lying" the name is not the caller's.
            heard = replace(
                heard, moves=[Call()], named=heard.named and not accused, seat=view.turn if accused else heard.seat
            )
            settled = self.settle(view, heard)
            return settled if isinstance(settled, list) else [c.Said(settled, heard.seat)]
        match heard.move:
            case rules.Verdict(honest) if not (self.seats.dealt or state.claims) and any(state.caught + state.cleared):
                if honest == (state.last_honest is not None):
                    raise Echo("Yes, I have that.")
                raise Ask(offer("Did I get that verdict wrong?", c.Said(c.Instead(heard.move))))
            case rules.Verdict() if state.open and state.accuser is None and not self.seats.dealt:
                callers = (seat for seat in self.rules.still_in(state, state.claimer) if seat != state.claimer)
                called: Answers = {c.Name(seat): (c.Said(Call(), seat), c.Said(heard.move)) for seat in callers}
                raise Refusal("I heard no call of cheat.", offer=Question("Who called?", called))
            case c.Yes() | c.No():
                return rules.Verdict(heard.move == c.Yes())
            case Call() if not (heard.named or self.seats.dealt or state.accuser is not None):
                self.rules.expect_callable(state, None)
                if heard.sender is not None:
                    return [c.Said(Call(), heard.sender)]
                if len(self.seats) > 2:
                    answers: Answers = {c.Name(seat): (c.Said(Call(), seat),) for seat in self.rules.everyone_in(state)}
                    raise Ask(Question("Who called?", answers))
            case c.Pass() if self.seats.dealt:
                return rules.PassAlone() if heard.named else heard.move
            case c.Pass() if state.open and not state.out and state.accuser is None:
                # With real cards nothing is revealed by passing, so the claim stays open until the next.
                raise Echo(f"No call. {self.call_on(state.turn)}")
            case c.Lay() if any(isinstance(each, c.Number) for each in heard.moves):
                raise Refusal("A claim needs a number and a rank, such as three sevens.", public=True)
            case c.Lay(card):
                return Claim(1, card.rank, (card,) if self.seats.dealt else ())
            case c.Several(cards) if self.seats.dealt:
                if len({card.rank for card in cards}) > 1:
                    raise Refusal(
                        "Those are not all alike, so add your claim, like this: a four and a king as two sevens."
                    )
                return Claim(len(cards), cards[0].rank, cards)
            case rules.LastClaim(count, rank) if self.seats.dealt:
                return Claim(count, rank)
            case Claim(count, rank, cards) if cards and not self.seats.dealt:
                return Claim(count, rank)
        return heard.move
