"""Cribbage's events, as a dealer would call them."""

from accessible_cards.announcements import Announcement, Sound, Urgency
from accessible_cards.cards import by_rank
from accessible_cards.english import capital, card_names, listed, number_words
from accessible_cards.games.cribbage import events as e
from accessible_cards.games.cribbage.rules import CribbageRules
from accessible_cards.games.cribbage.scoring import LIMIT, spoken_count, total_of
from accessible_cards.games.cribbage.state import Cribbage, Resuit
from accessible_cards.table.events import Corrected, Event, RoundBegun, Won
from accessible_cards.table.host import Host


class CribbageAnnouncer(Host[Cribbage]):
    SUITS_MATTER = True
    rules: CribbageRules

    def side_has(self, seat: int, score: int) -> str:
        return f"{self.seats.all_do(self.rules.side(seat), 'has')} {score}."

    def announce(self, event: Event) -> Announcement | None:
        seats = self.seats
        match event:
            case RoundBegun(dealer):
                text = f"{seats.owning(dealer, 'deal and crib')}."
                return Announcement(text, f"{seats.owning(dealer, 'crib')}.", self.cue(Sound.DEAL, dealer))
            case e.Discarded(seat) if seat != seats.you:
                return Announcement(f"{seats.does(seat, 'discards')}.", "", self.cue(Sound.LAY, seat))
            case e.Kept(seat, thrown):
                return Announcement(f"You put the {card_names(thrown)} in the crib.", cue=self.cue(Sound.LAY, seat))
            case e.StarterCut(card):
                return Announcement(
                    f"The starter is the {card.words}." if seats.dealt else f"Starter, {card.words}.",
                    f"Starter, {card.words}.",
                )
            case e.Laid(seat, card, total, scored):
                then = spoken_count(scored) if scored else ""
                then = then if total in (15, LIMIT) else f"{total}. {then}".strip()
                return self.laying(seat, card, then, self.cue(Sound.TOTAL, seat, total / LIMIT))
            case e.PointsMiscalled(called, points):
                return Announcement(f"That pegs {points or 'nothing'}, not {called}.", urgency=Urgency.VITAL)
            case e.SaidGo(seat):
                return Announcement(f"{seats.does(seat, 'says')} go." if seats.dealt else "Go.")
            case e.Bonus(seat, reason):
                return Announcement(f"{reason} to {seats.name(seat)}.")
            case e.Pegged(seat, score, in_play):
                brief, urgency = ("", Urgency.NORMAL) if in_play else (None, Urgency.VITAL)
                return Announcement(self.side_has(seat, score), brief, self.cue(Sound.PEG, seat), urgency=urgency)
            case e.NewCount():
                return Announcement("New count.", "")
            case e.Named(cards) if not seats.dealt:
                return Announcement(f"{capital(card_names(cards))}.")
            case e.Counted():
                return self._count(event)
            case Corrected(Resuit(card, suit)):
                now = f"the {card.rank.word} of {suit.word}" if suit else "another suit"
                return Announcement(f"The earlier one was {now}.")
            case Won(winners, scores):
                others = listed(dict.fromkeys(str(score) for s, score in enumerate(scores) if s not in winners))
                text = f"{seats.all_do(winners, 'wins')}, {self.rules.target} to {others}!"
                return self.news(text, winners[0], Sound.WIN)
            case e.Skunked(losers, double):
                text = f"{seats.all_do(losers, 'is')} {'double ' if double else ''}skunked."
                return Announcement(text, urgency=Urgency.VITAL)
        return super().announce(event)

    def _count(self, event: e.Counted) -> Announcement:
        count, worth = spoken_count(event.scored), total_of(event.scored)
        if event.claimed == worth:
            return Announcement(f"{capital(number_words(worth)) if worth else 'No score'} is right.")
        if event.claimed is not None:
            return Announcement(f"{self.seats.subject(event.seat)} missed {worth - event.claimed}. {count}")
        whose = self.seats.owning(event.seat, "crib" if event.crib else "hand")
        flush = any("flush" in each.reason or "nob" in each.reason for each in event.scored)
        cards = by_rank(event.cards)
        names = card_names(cards) if flush else listed(card.rank.word for card in cards)
        starter = event.starter.words if flush else event.starter.rank.word
        return Announcement(f"{whose}: {names}, with the {starter}. {count}", f"{whose}. {count}")
