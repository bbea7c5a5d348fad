"""Scenes like those of real games, and the most awkward ones that the window must draw."""

from itertools import islice

from accessible_cards.cards import PACK, by_rank
from accessible_cards.table.kit.view import Peg, Player
from accessible_cards.ui.scene import (
    CardRow,
    EntryScene,
    HeldCard,
    Lying,
    MenuScene,
    PegBoard,
    Pile,
    Scene,
    TableScene,
)
from tests.support.cards import from_codes


def held(cards, unplayable=(), marked=()):
    return tuple(HeldCard(card, at not in unplayable, at in marked) for at, card in enumerate(cards))


def row(label, codes):
    return CardRow(label, from_codes(codes))


FAMILY = (
    Player("Ann", "3 lives", to_play=True),
    Player("Tom", "2 lives", dealer=True),
    Player("Zoë", "out", out=True),
)
PAIR = (Player("Ann", "87", to_play=True), Player("Tom", "64", dealer=True))
BOARD = PegBoard(121, (Peg("Ann", 87, 79), Peg("Tom", 64, 63)))
NAMES = [
    "Ann",
    "Tom",
    "Sue",
    "Zoë",
    "Jack",
    "Queenie",
    "Grandad",
    "Priya",
    "Mo",
    "Eleni",
    "Bill",
    "Ivy",
    "Kofi",
    "Nan",
    "Olga",
    "Pat",
    "Raj",
    "Sam",
    "Una",
    "Wyn",
]
SPEECH = "Fifteen two, fifteen four, fifteen six, a pair is eight, a run is eleven and his nob is twelve."


def tableau(longest):
    cards = (Lying(card, index=index) for index, card in enumerate(PACK))
    columns = (
        Pile(f"Column {n}", (Lying(covered=n - 1), *islice(cards, longest if n % 2 else 1))) for n in range(1, 8)
    )
    return (Pile("Stock", (Lying(covered=24), Lying())), *columns, Pile("Home", (Lying(),) * 4))


EVERYDAY = {
    "ninety-nine": Scene(
        TableScene(
            "99",
            FAMILY,
            "Total 94",
            (row("Laid", "KS 8D 7C"),),
            hand=held(from_codes("3H 8S TD"), unplayable={1}),
            focus=0,
            prompt="Your turn, Ann",
            buttons=("Lay", "Hint", "Menu"),
        ),
        ("Tom lays the seven of clubs.", "Ninety-four. Ann."),
        listening=True,
    ),
    "melds": Scene(
        TableScene(
            "Gin Rummy",
            PAIR,
            "Stock 25",
            (row("Face up", "KS"),),
            hand=tuple(
                map(HeldCard, from_codes("QD AS 2S 3S 7H 7D 7C"), [True] * 7, [False] * 7, (0, 1, 1, 1, 2, 2, 2))
            ),
            focus=2,
            prompt="Which discard?",
        ),
    ),
    "cribbage": Scene(
        TableScene(
            "Cribbage",
            PAIR,
            "Count 22",
            (row("Starter", "5C"), row("Laid", "7H 8S 7D")),
            BOARD,
            held(from_codes("4C 5H 9D JS QH KC"), marked={1, 3}),
            3,
            "Choose two for Tom's crib",
            ("Mark", "Discard"),
        ),
        ("Jack of spades, marked.",),
    ),
    "show": Scene(
        TableScene("Cribbage", PAIR, "Twelve", (row("Ann's hand", "4H 5D 6S JC"), row("Starter", "5C")), BOARD),
        (SPEECH,),
    ),
    "cheat": Scene(
        TableScene(
            "Cheat",
            (
                Player("Ann", "40 cards", to_play=True),
                Player("Tom", "5 cards"),
                Player("Sue", "7 cards"),
            ),
            "Sue: three sevens",
            hand=held(by_rank(PACK)[6:46], marked={22, 23}),
            focus=24,
            prompt="Lay sixes, sevens or eights",
            buttons=("Lay", "Cheat!"),
        ),
        ("Eight of hearts.",),
    ),
    "party": Scene(
        TableScene(
            "Chase the Ace",
            tuple(Player(name, str(at % 4), at == 13, at == 2, at % 4 == 0) for at, name in enumerate(NAMES)),
            "Nan to play",
            hand=held(from_codes("AS")),
            focus=0,
            prompt="Stick or swap?",
            buttons=("Stick", "Swap"),
        ),
        ("Kofi sticks. Nan.",),
    ),
    "referee": Scene(
        TableScene("99, refereed", FAMILY, "67", (row("Laid", "K 5 T 7H Q 2 A"),), prompt="Ann, say your card"),
        ("Ace. Sixty-seven. Ann.",),
        listening=True,
    ),
    "scoreboard": Scene(
        TableScene(
            "Scoreboard",
            (),
            "Sue leads",
            board=PegBoard(61, (Peg("Ann", 0, 0), Peg("Ελένη", 31, 19), Peg("Sue", 61, 55), Peg("שרה", 5, 4))),
        ),
        ("Sue pegs six. Привет, محمد علي. 7♥",),
    ),
    "patience": Scene(
        TableScene("Patience: 3 home", (), focus=5, buttons=("Turn", "Menu"), piles=tableau(4)), ("Nine of clubs.",)
    ),
    "menu": Scene(
        MenuScene("Which game?", ("Cribbage", "99", "Snip Snap Snorum", "Chase the Ace", "Blackberries", "Cheat"), 2),
        ("Snip Snap Snorum, three of six.",),
    ),
    "entry": Scene(EntryScene("Type the first player's name, then press Enter", "Queenie"), ("e",)),
}

_LONG_NAMES = [f"{name:W<24}" for name in NAMES]
EXTREME = {
    "largest-table": Scene(
        TableScene(
            "Snip Snap Snorum, refereed, with two packs",
            tuple(Player(name, "104 cards", at == 17, at == 17, at == 3) for at, name in enumerate(_LONG_NAMES)),
            "Grandad claims fourteen queens",
            (CardRow("Laid so far this round", PACK), row("Starter", "T"), row("Crib", "")),
            PegBoard(100_000, tuple(Peg(name, 70_000 * at - 5, 9) for at, name in enumerate(_LONG_NAMES[:4]))),
            held(PACK * 2, unplayable=range(0, 104, 3), marked=range(0, 104, 5)),
            70,
            "Choose the cards to lay, then press Enter",
            ("Lay", "Pick up the whole of the pile, every card", "Undo", "Menu"),
        ),
        ("Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch" * 2, SPEECH * 3),
        listening=True,
    ),
    "long-runs": Scene(
        TableScene("Patience", (), focus=19, prompt="Shall I finish?", buttons=("Yes", "No"), piles=tableau(13)),
        (SPEECH,),
    ),
    "long-menu": Scene(MenuScene(SPEECH, (*NAMES, SPEECH, *_LONG_NAMES[:5]), 19), (SPEECH,)),
    "long-entry": Scene(EntryScene("Command", SPEECH * 4 + "the end")),
}
