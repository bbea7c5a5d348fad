"""How Chase the Ace is spoken of. "King" is a move while players choose, and a card once they show."""

from collections.abc import Sequence

from accessible_cards import commands as c
from accessible_cards.announcements import Announcement, Sound, Urgency
from accessible_cards.cards import Card, Rank
from accessible_cards.english import a_rank, capital, counted
from accessible_cards.games.chase_the_ace import rules
from accessible_cards.games.chase_the_ace.dealing import KingFromPack, Received
from accessible_cards.games.chase_the_ace.referee import KingAgain, KingStands
from accessible_cards.games.chase_the_ace.rules import Chase, ChaseRules, King
from accessible_cards.table.kit.bearings import Bearing
from accessible_cards.table.kit.dialogue import Prompt, Refusal
from accessible_cards.table.kit.events import Event, Won
from accessible_cards.table.kit.host import Heard, Host, Settled
from accessible_cards.table.kit.offers import A_RANK, saying
from accessible_cards.table.kit.view import View
from accessible_cards.table.kit.zones import Shown, laid_out


class ChaseHost(Host[Chase]):
    EVERY_CARD_COUNTS = True
    rules: ChaseRules

    def __init__(self, rules: ChaseRules) -> None:
        super().__init__(rules)
        if rules.classic:
            self.life = ("token", "tokens")

    def prompt(self, view: View[Chase]) -> Prompt:
        state, seat = view.state, view.turn
        if state.showing:
            return Prompt(
                f"{self.seats.owning(seat, 'card')}?", (self.a_card(A_RANK),), "Name the card, such as seven."
            )
        private = ""
        if view.waiting:
            private = "You hold a king. Say king to turn it up and block the swap, or swap to let it go."
        return Prompt(
            "Stick or swap?" if seat == self.seats.you and not private else self.call_on(seat),
            saying("stick", "swap", "king"),
            "Say stick to keep your card, swap to change it, or king to turn up a king.",
            space="stick",
            private=private or (self.hand(view.hand, view.turn) if self.seats.dealt and state.asked_by is None else ""),
            reminder=not private,
        )

    def summary(self, state: Chase) -> str:
        if state.showing:
            return self.laid(state)
        kings = f" {self.seats.all_do(state.kings, 'has')} a king up." if state.kings else ""
        return f"{self.seats.does(state.dealer, 'is')} the dealer.{kings}"

    def top(self, state: Chase) -> str:
        return self.laid(state)

    def laid(self, state: Chase) -> str:
        shown = zip(state.shown_by, state.pile, strict=True)
        return " ".join(f"{self.seats.subject(s)}, {card.rank.word}." for s, card in shown) or "No cards are shown yet."

    def bearings(self, state: Chase) -> Sequence[Bearing]:
        def loses(answer: c.Command) -> c.Command | None:
            seats = (answer.seat,) if isinstance(answer, c.Name) else getattr(answer, "seats", ())
            return c.LoseLives(seats) if seats else None

        def lost(after: Chase, told: c.LoseLives) -> bool:
            return after.round > state.round or after.over

        if state.pile and not state.stopped:
            return (Bearing("Who has the lowest card?", saying(*self.seats.names), loses, lost),)
        return super().bearings(state)

    def headline(self, state: Chase) -> str:
        return "Show" if state.showing else "Stick or swap"

    def face_up(self, state: Chase) -> tuple[Shown, ...]:
        zone = laid_out("shown", state.pile) if state.showing else laid_out("last round", state.last_show)
        seats, had = (state.shown_by, "") if state.showing else (state.last_shown_by, " had")
        return (zone._replace(whose=tuple(self.seats.subject(seat) + had for seat in seats)),)

    def settle(self, view: View[Chase], heard: Heard) -> Settled:
        unsaid, known = view.state.kings_unsaid, heard.named or heard.sender == heard.seat
        match heard.move:
            case c.Lay(card) if card.rank is Rank.KING and unsaid and (heard.seat in unsaid or not known):
                return [c.Said(KingAgain(), heard.seat if known else unsaid[0])]
            case rules.SwapWith(other):
                self._expect_neighbour(view.state, heard.seat, other)
                return rules.Swap()
            case c.Lay(card) if card.rank is Rank.KING and not view.state.showing:
                return King()
            case c.Name(seat) if view.state.just_dealt and not self.seats.dealt:
                return c.SetDealer(seat)
        return heard.move

    def _expect_neighbour(self, state: Chase, seat: int, other: int) -> None:
        left = self.rules.next_turn(state, seat)
        if seat == state.turn and not state.showing and (seat == state.dealer or other != left):
            whom = "the pack" if seat == state.dealer else self.seats.name(left)
            raise Refusal(f"{self.seats.subject(seat)} can swap only with {whom}.", public=True)

    def reread(self, state: Chase, correction: c.Correction) -> c.Said:
        match correction:
            case c.SetScore(seat, number) if state.showing and not isinstance(correction, c.IsOn) and 0 < number <= 10:
                if seat not in state.shown_by:
                    return c.Said(c.Lay(Card(Rank(number))), seat)
                raise Refusal(
                    f"I have {self.seats.whose(seat)} card. To change it, say undo. "
                    f"For lives, say: {self.seats.name(seat)} has {counted(number, *self.life)}."
                )
        return super().reread(state, correction)

    def shuffling(self, state: Chase) -> str:
        return "No, only before the game. Used cards go under the pack."

    def about_rank(self, rank: Rank) -> str:
        block = " A king blocks a swap: you show it and keep it." if rank is Rank.KING else ""
        return f"Ace is lowest and king is highest, and the lowest card loses a {self.life[0]}.{block}"

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case rules.Stuck(seat):
                return Announcement(f"{seats.does(seat, 'sticks')}.", cue=self.cue(Sound.LAY, seat))
            case rules.Swapped(seat, other):
                swaps = seats.does(seat, "swaps")
                text = f"{swaps} with {'the pack' if other is None else seats.name(other)}."
                return Announcement(text if seats.dealt else f"{swaps}.", f"{swaps}.", self.cue(Sound.PICK_UP, seat))
            case rules.KingShown(seat, blocked):
                so = "" if blocked is None else f" No swap for {seats.name(blocked)}."
                return self.news(f"{seats.does(seat, 'turns up')} a king.{so}", seat, Sound.LAY)
            case rules.Shown(seat, card):
                name = card.rank.word
                full = f"{seats.does(seat, 'shows')} {a_rank(card.rank)}." if seats.dealt else f"{capital(name)}."
                brief = f"{seats.subject(seat)}, {name}." if seats.dealt and seat != seats.you else None
                return Announcement(full, brief, self.cue(Sound.LAY, seat))
            case KingStands(seat):
                return Announcement(f"{seats.does(seat, 'has')} the king.")
            case rules.AllTied(redeal):
                text = "A tie, and everyone would be out" + (", so nobody loses." if redeal else ".")
                return Announcement(text, urgency=Urgency.VITAL)
            case rules.CutAgain():
                return Announcement("Cut for the deal. If it falls to someone else, say who deals.")
            case Received(_, card):
                return Announcement(f"You get {a_rank(card.rank)}.")
            case KingFromPack():
                return Announcement("It is a king, which the dealer may not take.")
            case Won(winners, scores) if self.rules.classic:
                middle = self.rules.lives * len(seats) - sum(scores)
                tokens = f"{counted(middle, 'token')} in the middle"
                if len(winners) == 1:
                    text = f"{seats.does(winners[0], 'wins')}, and {seats.agree(winners[0], 'takes')} the {tokens}!"
                else:
                    text = f"{seats.all_do(winners, 'wins')}, and split the tokens!"
                return self.news(text, winners[0], Sound.WIN)
        return super().announce(event)
