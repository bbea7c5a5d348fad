"""The phrases that every game shares, and the table talk that several borrow."""

from functools import partial

from accessible_cards import commands as c
from accessible_cards.cards import Card, Cards
from accessible_cards.commands import Request, Topic
from accessible_cards.language.grammar import Phrase
from accessible_cards.language.slots import SLOTS

LAYS = "[play|playing|lay|laying|lead|put down|lay down]"

_QUESTIONS = {
    Topic.TOTAL: ("total", "[what's|what is] [the] (total|count) [now]"),
    Topic.TURN: ("whose go", "(whose|who's|who is) (turn|go) [is it]", "is it my (turn|go)", "who's next"),
    Topic.SCORES: (
        "[what's|what is|what are|tell me] [the|my] (score|scores|lives)",
        "(who's|who is) winning",
        "how many lives [have I got|do I have]",
    ),
    Topic.HAND: (
        "my cards",
        "[read|what's|what is|what's in] [my] (hand|cards)",
        "(show|show me|tell me) my (hand|cards)",
        "what [cards] (have I got|do I have)",
    ),
    Topic.TOP: ("[what's|what is] [the] top card", "what's on top", "[what's|what was] the last claim"),
    Topic.LAID: ("(what's|what has) been (laid|played)", "[the] pile"),
    Topic.STARTER: ("[what's|what is|what was] [the] starter [card]", "[what's|what is] the cut"),
    Topic.DEALER: ("(whose|who's) (crib|box|deal) [is it]", "(who's|who is) (dealing|the dealer)", "who deals"),
    Topic.COUNTS: ("how many cards (each|left|are left|have I got|do I have)",),
    Topic.OPTIONS: ("what can I (play|lay|do)",),
    Topic.HINT: ("[give me|can I have] a hint", "what should I (play|do)"),
    Topic.REPEAT: ("say again", "(say|repeat) that [again]"),
    Topic.HISTORY: (),
    Topic.RULES: ("[what are] the rules", "house rules"),
    Topic.HELP: ("what can I say",),
}
_REQUESTS = {
    Request.PLAY_AGAIN: ("same again", "new game", "another game"),
    Request.FASTER: ("(speak|talk) faster",),
    Request.SLOWER: ("(speak|talk) slower",),
    Request.QUIT: ("exit", "quit [the] game"),
    Request.MENU: ("main menu", "open [the] menu"),
    Request.RESULTS: ("my results",),
    Request.STOP_LISTENING: (),
}
_LIVES = "(life|lives|token|tokens)"
_LOST = f"(a|{{lives:number}}) {_LIVES} [each]"
_EACH = "[each|both]"

CORRECTIONS = (
    Phrase(c.SetTotal, "[the] (total|count) [is|is now|should be] {total:signed}"),
    Phrase(c.SetTurn, "[it's|it is] {seat}'s turn", "{seat} to (play|go|lead)"),
    Phrase(c.SetDealer, "{seat} (deals|dealt|is dealing|is [the] dealer|to deal)", "[it's] {seat}'s deal"),
    # In "Ann, Tom loses a life" Ann is only speaking.
    Phrase(c.LoseLives, f"{{seats}} {_EACH} lose {_LOST}", f"{{seats:seats_with_and}} {_EACH} (loses|lost) {_LOST}"),
    Phrase(
        c.AddPoints,
        "{seat} (pegs|pegged|scores|gets|gains|plus|adds) {points:signed} [point|points|life|lives]",
    ),
    Phrase(lambda seat, points: c.AddPoints(seat, -points), "{seat} (minus|loses) {points:number} [point|points]"),
    Phrase(c.SetCardCount, "{seat} (has|holds) {count:number} (card|cards) [left]"),
    Phrase(partial(c.SetCardCount, count=0), "{seat} has no cards [left]"),
    Phrase(c.SetScore, f"{{seat}} (has|is on) {{score:signed}} [point|points|{_LIVES}] [left]"),
    Phrase(partial(c.SetScore, score=0), "{seat} has no (points|lives|tokens) [left]"),
    Phrase(c.PutOut, "{seat} (is|goes|went) out"),
    Phrase(c.NewRound, "new round", "(new|next) (round|deal|hand)"),
)

SHARED = (
    *(Phrase(partial(c.Query, topic), topic, *forms) for topic, forms in _QUESTIONS.items()),
    *(Phrase(partial(c.Control, request), request, *forms) for request, forms in _REQUESTS.items()),
    Phrase(c.Undo, "undo", "undo that", "take (it|that) back"),
    Phrase(c.Redo, "redo"),
    Phrase(c.Next, "next", "continue"),
    Phrase(c.Yes, "yes", "(yeah|yep|y)"),
    Phrase(c.No, "no", "(nope|n)"),
    Phrase(c.Pass, "pass", "(passes)"),
    Phrase(c.CannotGo, "can't go", "(can't|cannot|can not) (go|play|lay)"),
    Phrase(c.Lay, f"{LAYS} {{card}}", common=SLOTS["card"].examples),
    Phrase(c.Number, "{value:number}"),
    Phrase(c.NameSuit, "{suit}", common=SLOTS["suit"].examples),
    *CORRECTIONS,
    Phrase(c.Name, "{seat} [did]", "[it was] {seat}"),
)

_MOST_POINTS_FOR_A_CARD = 15


def _card_and_total(card: Card, total: int, points: int | None = None) -> c.Lay | None:
    return c.Lay(card, total, points) if (points or 0) <= _MOST_POINTS_FOR_A_CARD else None


TOTALS = (
    Phrase(_card_and_total, f"{LAYS} {{card}} (makes|is|that's|for) {{total:signed}} [[for] {{points:number}}]"),
    Phrase(_card_and_total, f"{LAYS} {{card}} {{total:number}} [[for] {{points:number}}]", doubt=1),
    Phrase(c.Number, "{value:number} for {points:number}", common=SLOTS["number"].examples),
    Phrase(
        lambda value, points: c.Number(value, points) if value > 10 and points < 20 else None,
        "{value:number} {points:number}",
    ),
)


def several(cards: Cards) -> c.Several | None:
    return c.Several(cards) if len(cards) > 1 else None


SEVERAL_CARDS = Phrase(several, "{cards}", doubt=2)
