"""Chase the Ace."""

from accessible_cards.cards import Card, Rank
from accessible_cards.commands import Lay, LoseLives
from accessible_cards.english import counted
from accessible_cards.games.chase_the_ace.bot import choose
from accessible_cards.games.chase_the_ace.dealing import ChaseDealing
from accessible_cards.games.chase_the_ace.host import ChaseHost
from accessible_cards.games.chase_the_ace.referee import ChaseReferee
from accessible_cards.games.chase_the_ace.rules import ChaseRules, Names, Stick, Swap, SwapWith
from accessible_cards.language.grammar import Phrase
from accessible_cards.table.kit.game import Game, GameKey, Section, choice_rule, lives_rule
from accessible_cards.table.kit.rules import House

_KINGS = {
    "family": "If you are dealt a king you may turn it up, at once or when asked to swap. That blocks the player "
    "on your right. The dealer's king cannot be turned up, and a dealer who draws a king keeps it.",
    "classic": "If you hold a king when asked to swap, you refuse and show it. A dealer who draws a king from "
    "the pack may not take it.",
}
_DEALS = {
    "left": "The deal moves left each round.",
    "stays": "The dealer stays the same until they are out.",
    "cut": "There is a fresh cut for the deal each round.",
}
_STYLES = {"family": "Kings are played the family way.", "classic": "Kings are played the classic way, for tokens."}
_FINAL_TIES = {
    "redeal": "A tie that would put everyone out is dealt again.",
    "share": "A tie that would put everyone out shares the win.",
}
_TIES = {"redeal": "nobody loses, and the same player deals again", "share": "they all win"}


def _explain(house: House) -> list[Section]:
    life = ("token", "tokens") if house["style"] == "classic" else ("life", "lives")
    prize = " and takes the tokens in the middle" if house["style"] == "classic" else ""
    return [
        Section(
            "The aim",
            "Do not be left with the lowest card. Ace is lowest and king is highest. "
            f"You have {counted(int(house['lives']), *life)}. The last player in wins{prize}.",
        ),
        Section(
            "Your turn",
            "You have one card. Stick with it, or swap it unseen with the player on your left. "
            "The dealer goes last, and swaps with the pack.",
        ),
        Section("Kings", _KINGS[house["style"]]),
        Section(
            "The show",
            f"The lowest card loses a {life[0]}, and so does any card tied with it. "
            f"If that would put everyone out, {_TIES[house['final-tie']]}.",
        ),
        Section("The next round", f"Used cards go under the pack, unshuffled. {_DEALS[house['deal']]}"),
    ]


GAME = Game(
    id="chase-the-ace",
    title="Chase the Ace",
    other_names=("pass the ace", "cuckoo", "ranter go round", "chase"),
    players=range(2, 21),
    usual_players=5,
    house_rules=(
        lives_rule(3),
        choice_rule("style", "the family's kings and lives, or the classic kings and tokens", _STYLES),
        choice_rule("deal", "who deals the next round", _DEALS),
        choice_rule("final-tie", "what happens when a tie would put everyone out", _FINAL_TIES),
    ),
    phrases=(
        Phrase(Stick, "stick", "keep", "(keep it|keep mine|keeps|sticks|sticking)"),
        Phrase(Swap, "swap", "change", "pass", "(swap it|swaps|swapping|swop|changes|passes)"),
        Phrase(Swap, "(swap|swaps) with the (pack|deck)"),
        Phrase(lambda seats: Names(seats) if seats[1:] else None, "{seats:seats_with_and}"),
        Phrase(SwapWith, "(swap|swaps) with {seat}"),
        Phrase(lambda rank: Lay(Card(rank)), "(has|has got|I have|I've got) (a|an) {rank}"),
        Phrase(lambda card: Lay(card) if card.suit else None, "(has|has got|I have|I've got) {card}"),
        Phrase(lambda seat: LoseLives((seat,)), "[has] minus {seat}", "{seat} lowest", "lowest {seat}", loose=True),
        Phrase(Lay, "(has|got) {card}", "{card} block", "block {card}", loose=True),
        Phrase(lambda: Lay(Card(Rank.KING)), "block", loose=True),
    ),
    wordings={
        "stick": """
            sticks|sticking|stand|stands|standing|stay [put]|stays|staying [put]
            |(stick|sticking|stay) with (it|that|this|mine|what I have got)
            |will hold|(stop|stopping|staying) as I am
            |(keep|keeps|keeping) [it|this|that|mine|my card|this one|that one|what I have got|hers|his]
            |(hang|hanging|hold|holding) (on to|onto) (it|this|that|mine|this one|that one)
            |I am (good|happy|fine|alright|all right|okay|ok|content) [with (it|that|this|mine|this one)]|is happy
            |happy with (it|that|this|mine|this one)|(that|this|this one) will do [me]|no (swap|change)
            |not (swapping|changing)
        """,
        "swap": """
            (swap|swaps|swapped|swapping|swop|swopping|swapsies|change|changes|changing|switch|switching|trade|trading|exchange|pass|passes|passing)
                [it|this|that|mine|his|hers|cards|this one|that one] [on|along]
            |(want|wants|would like) to (swap|change)|(have|take|want|try) (yours|your card)
            |give [me|us|is] (yours|your card)|get rid [of (it|this|that|this one)]
            |(cut|cutting|try|chance|risk|have|take|taking|go (to|for)|draw) [one|a card] [from|off] the
            (pack|deck|top [card|one])
        """,
        "block": "blocked|blocks|blocking|no swap for you|can not (swap|have it)|you can not (swap|have it)",
        "has": "stuck with",
        "lowest": "is the lowest|has [got] the lowest [card]|low",
        "": "(with|from|off) the (pack|deck|top)|with you",
    },
    keys=(GameKey("w", "swap"),),
    rules=ChaseRules,
    host=ChaseHost,
    referee=ChaseReferee,
    explain=_explain,
    dealing=ChaseDealing,
    choose=choose,
    defaults=lambda chosen: {"deal": "stays"} if chosen.get("style") == "classic" else {},
)
