"""With real cards: getting back in step with the table. Every way ends in a `Rewrite` of the latest calls."""

from accessible_cards import commands as c
from accessible_cards.table.kit.dialogue import Ask
from accessible_cards.table.talking.catching_up import lost_track, missed
from accessible_cards.table.talking.catching_up.hindsight import Hindsight, Rewrite


def rewrite_for(past: Hindsight, request: c.Hindsight) -> Rewrite:
    """Raises `Ask` for whatever is still open."""
    match request:
        case c.LostTrack():
            raise Ask(lost_track.first_question(past))
        case lost_track.Answered(told, corrections):
            return lost_track.take_bearing(past, told, corrections)
        case c.Missed(card, seat):
            return missed.put_in(past, card, seat)
        case missed.TotalFound():
            return missed.total_found(past, request)
    return past.rewrite_for(request)
