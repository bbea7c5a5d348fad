"""The words of every game, and lines that are none of them."""

import re
from random import Random

import pytest

from accessible_cards.cards import PACK, Card, Rank
from accessible_cards.commands import Lay, Request, Topic
from accessible_cards.english import number_words
from accessible_cards.games import BOARD, GAMES, every_games_vocabulary, find_game
from accessible_cards.language.grammar import Grammar
from accessible_cards.language.normalise import LONGEST_LINE, normalise
from accessible_cards.language.phrases import SHARED
from accessible_cards.language.talk import Talk
from tests.support.tables import ROOT

NAMES = ("Ann", "Tom", "Jack", "Queenie", "Zoë", "Mary Ann", "Al", "James", "Оля", "小明", "<b>Bo</b>", "O'Neil")


def grammar_of(game):
    return Talk((*(BOARD if game == "board" else find_game(game)).own_phrases, *SHARED), NAMES).grammar


GRAMMARS = {game: grammar_of(game) for game in ("board", *(game.id for game in GAMES))}


def read(game, line, reported=False):
    found = GRAMMARS[game].readings(line)
    return found[0].line(NAMES, reported=reported) if found else None


@pytest.mark.parametrize("game", [game.id for game in GAMES])
@pytest.mark.parametrize(
    "line",
    [
        *(
            "seven of hearts",
            "7 hearts",
            "7H",
            "7h",
            "7♥",
            "7♥️",
            "7 ♡",
            "  SEVEN   OF\tHEARTS. ",
            "\ufeff7H\r\n",
            "7-H",
        ),
        *("I'll play the seven of hearts, please", "I\u2019ll lay a seven of hearts", "please, play the 7 of hearts!"),
        *("\uff17\uff28", "I would like to play my seven of hearts, thank you"),
    ],
)
def test_a_card_in_any_form(game, line):
    assert read(game, line) == "seven of hearts"


def test_every_card_by_code_and_by_name():
    for card in (*PACK, *map(Card, Rank)):
        for line in (card.code, card.code.lower(), card.code.replace("T", "10"), card.words, f"play the {card.words}"):
            assert GRAMMARS["cribbage"].readings(line)[0].command == Lay(card), line


@pytest.mark.parametrize(
    ("game", "line", "meaning"),
    [
        ("99", "AS", "ace of spades"),
        ("99", "a", "ace"),
        ("99", "an eight", "eight"),
        ("99", "jack", "jack"),
        ("99", "jack hearts", "jack of hearts"),
        ("99", "Jack seven", "Jack: seven"),
        ("99", "Jack jack", "Jack: jack"),
        ("99", "jack, twenty", "jack, twenty"),
        ("99", "Jack: twenty", "Jack: twenty"),
        ("99", "Queenie queen", "Queenie: queen"),
        ("99", "zoe seven", "Zoë: seven"),
        ("99", "ZOE\u0308: 7", "Zoë: seven"),
        ("99", "Mary Ann: ace", "Mary Ann: ace"),
        ("99", "оля 7", "Оля: seven"),
        ("99", "小明\uff1a7", "小明: seven"),
        ("99", "<b>Bo</b>: 7", "<b>Bo</b>: seven"),
        ("99", "O\u2019Neil's turn", "O'Neil's turn"),
        ("99", "James' turn", "James's turn"),
        ("99", "Tom: what's been laid", "Tom: what's been laid"),
        ("99", "please, Tom: seven", "Tom: seven"),
        ("99", "five - 23", "five, twenty-three"),
        ("99", "total is -5", "total is minus five"),
        ("99", "total is \u22125", "total is minus five"),
        ("99", "no, eight", "no, eight"),
        ("99", "Tom has -3 cards", None),
        ("99", "Tom loses -1 lives", None),
        ("99", "Ann: Tom loses a life", "Ann: Tom loses a life"),
        ("99", "Ann, Tom loses a life", "Ann: Tom loses a life"),
        ("99", "Ann: Tom and Al lose a life", "Ann: Tom and Al lose a life"),
        ("99", "Ann, Tom and Al lost a life", "Ann, Tom and Al lose a life"),
        ("99", "Ann, Tom lose a life", "Ann and Tom lose a life"),
        ("99", "Tom has no lives left", "Tom is on zero"),
        ("99", "seven, please, twenty", "seven, twenty"),
        ("99", "please", None),
        ("99", "ten, minus forty", "ten makes minus forty"),
        ("99", "twentythree", "twenty-three"),
        ("99", "sevenofhearts", "seven of hearts"),
        ("99", "total is45", "total is forty-five"),
        ("99", "un do", "undo"),
        ("99", "what ' s the total", "what's the total"),
        *(("99", junk, None) for junk in ("K9", "11H", "77H", "often", "tent", "Noah")),
        ("blackberries", "lastcard", "last card"),
        ("blackberries", "seven of clubs, please, hearts", "seven of clubs, hearts"),
        ("chase-the-ace", "Tom has the two of clubs", "Tom: two of clubs"),
        ("cribbage", "fourteen and a pair is two", "fourteen for two"),
        ("cribbage", "twenty-one and a run for four", "twenty-one for four"),
        ("cribbage", "thirty-one for two and a pair is four", "thirty-one for four"),
        ("cribbage", "six, fifteen two and a run is five", "six, fifteen five"),
        ("cribbage", "sixteen and a pair is eighteen", "I count eighteen"),
        ("board", "Tom4", "Tom pegs four"),
        ("board", "Tom: 4", "Tom pegs four"),
        ("cheat", "Tom calls cheat on Ann", "Tom: cheat on Ann"),
        ("cheat", "Tom lied", "Tom: lie"),
        ("cheat", "Jack two sevens", "Jack: two sevens"),
        ("cheat", "Jack calls cheat", "Jack: cheat"),
        ("cheat", "lay AS as one ace", "lay ace of spades as one ace"),
        ("cheat", "lay A K as 2 7s", "lay ace and king as two sevens"),
        ("cheat", "lay two sixes and a king as three sixes", "lay six, six and king as three sixes"),
        ("cheat", "no, lie", "lie"),
        ("blackberries", "Jack 5H 6C", "Jack: five of hearts and six of clubs"),
        ("blackberries", "Jack holds 45", "Jack: holds forty-five"),
        ("cribbage", "jack five six king", "jack, five, six and king"),
        ("cribbage", "discard a 5", "discard five"),
        ("board", "Jack 4", "Jack pegs four"),
        ("board", "Tom -2", "Tom minus two"),
        ("board", "Tom +2", "Tom pegs two"),
        ("board", "Tom 1,000", "Tom pegs 1000"),
        ("board", "Mary Ann and Ann lose a life", "Mary Ann and Ann lose a life"),
    ],
)
def test_an_awkward_line(game, line, meaning):
    assert read(game, line, reported=game == "cribbage") == meaning


@pytest.mark.parametrize("word", [*Topic, *Request, "undo", "redo", "yes", "no", "can't go"])
def test_a_shared_word_works_in_every_game(word):
    assert {read(game, f"{word.upper()}?") for game in GRAMMARS} == {word}


@pytest.mark.parametrize(
    "chatter", ["I had seven of those", "two sugars please", "oh no", "what for", "nice one", "go on then", "Ah.", "a"]
)
def test_chatter_is_no_command(chatter):
    assert every_games_vocabulary().read(chatter) is None


def test_every_phrase_given_to_the_recogniser_is_understood():
    vocabulary = every_games_vocabulary()
    assert [phrase for phrase in vocabulary.phrases if not vocabulary.read(phrase)] == []


def test_numbers_read_back():
    assert all(normalise(number_words(number)) == f"{number} " for number in range(1200))


def words_of(game):
    forms = " ".join(form for phrase in GRAMMARS[game].phrases for form in phrase.forms)
    return sorted(set(re.findall(r"[\w']+", re.sub(r"\{.*?\}", " ", forms))))


def filled(form, random):
    """One of the lines that a phrase's form stands for."""
    while choice := re.search(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]", form):
        options = choice[1].split("|") if choice[1] else [*choice[2].split("|"), ""]
        form = form.replace(choice[0], random.choice(options), 1)

    def card():
        return random.choice((random.choice(PACK).words, random.choice(PACK).code, random.choice(PACK).rank.word))

    blanks = {
        "card": card,
        "cards": lambda: " and ".join(card() for _ in range(random.randint(1, 4))),
        "suit": lambda: random.choice(PACK).suit.word,
        "rank": lambda: random.choice(PACK).rank.word,
        "ranks": lambda: random.choice(PACK).rank.plural,
        "several": lambda: "jacks and queens",
        "number": lambda: number_words(random.randint(1, 40)),
        "signed": lambda: str(random.randint(-9, 130)),
        "seat": lambda: random.choice(NAMES),
        "seats": lambda: " and ".join(random.sample(NAMES, random.randint(1, 3))),
        "seats_with_and": lambda: " and ".join(random.sample(NAMES, random.randint(1, 3))),
        "call": lambda: "twenty-one and a run of three",
        "sum": lambda: "26 and double 12",
        "topic": lambda: random.choice(list(Topic)),
        "name": lambda: "Dave",
        "place": lambda: random.choice((card(), "home", "column two", "the empty column")),
        "coloured": lambda: f"red {random.choice(PACK).rank.word}",
        "ordinal": lambda: "the third column",
        "named": lambda: random.choice(("home", "column 7")),
        "source": lambda: random.choice(("the waste", "column 1", "it", "the black ten")),
        "ten": lambda: "ten",
        "terms": lambda: "snap",
        "hand": lambda: random.choice((f"{card()} and {card()}", "five six seven of hearts and a wild card")),
        "count": lambda: "fifteen two and a run is five",
    }
    return re.sub(r"\{(?:\w+:)?(\w+)\}", lambda blank: blanks[blank[1]](), form)


@pytest.mark.parametrize("game", GRAMMARS)
def test_every_commands_words_read_back_as_the_same_command(game):
    grammar, random = GRAMMARS[game], Random(0)
    forms = [form for phrase in grammar.phrases for form in phrase.forms]
    for form in forms * 12:
        for reading in grammar.readings(filled(form, random))[:1]:
            again = grammar.readings(reading.line(NAMES))
            assert (reading.command.words(NAMES), reading.speaker) in [
                (each.command.words(NAMES), each.speaker) for each in again
            ], reading


@pytest.mark.parametrize("game", GRAMMARS)
def test_no_line_raises(game):
    random = Random(1)
    pieces = [
        *words_of(game),
        *NAMES,
        *[
            "7",
            "10",
            "15",
            "2",
            "99",
            "-",
            ":",
            ",",
            "♥",
            "AS",
            "7H",
            "a",
            "²",
            "٣",
            "\x00",
            "\x1b[2J",
            "�",
            "\u202e",
            "ﷺ",
            "{",
            "}",
            "%",
            "\\",
        ],
    ]
    understood = 0
    for _ in range(1200):
        line = random.choice((" ", " ", "")).join(random.choices(pieces, k=random.randint(1, 5)))
        understood += bool([each.line(NAMES) for each in GRAMMARS[game].readings(line, spoken=random.random() < 0.5)])
    assert understood


@pytest.mark.parametrize(
    "piece", ["a ", "7 ", "as ", "7h and ", "15 2 ", "Ann ", "Mary Ann and ", "9", "- ", "ﷺ", "no "]
)
def test_the_longest_lines_do_not_blow_a_pattern_up(piece):
    """A pattern that backtracked would not come back from these."""
    line = piece * (LONGEST_LINE // len(piece) - 20)
    for game in GRAMMARS:
        assert read(game, f"{line} zebra") is None
        assert read(game, f"lay {line} as zebra") is None
    assert Grammar(SHARED, ("Ann", "Ann Ann")).readings("Ann " * 200 + "zebra") == []


def test_a_line_over_the_limit_is_not_read():
    assert read("99", "seven".ljust(LONGEST_LINE)) == "seven"
    assert read("99", "seven".ljust(LONGEST_LINE + 1)) is None


def test_every_example_in_the_manual_means_what_its_row_begins_with():
    """In a table row, the examples of one cell are the same command. A game's heading says whose words they are."""
    games, examples = [game.id for game in GAMES], 0
    # The room reads the lines that start a game.
    titles = {game.title: [game.id] for game in (*GAMES, BOARD)} | {"Anywhere": []}
    for line in (ROOT / "docs" / "words.md").read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            games = titles.get(line[3:], ["99", "cribbage"])
        for cell in line.split("|") if line.startswith("|") else ():
            for game in games:
                talk = (BOARD if game == "board" else find_game(game)).talk(NAMES)
                senses = (next(talk.senses(example)) for example in re.findall("`(.+?)`", cell))
                meanings = [{each.line(NAMES) for each in sense.calls[0] if sense.sure} for sense in senses]
                assert not meanings or set.intersection(*meanings), cell
                examples += len(meanings)
    assert examples > 120


def test_only_typed_words_are_respaced():
    """A recogniser spaces its words rightly, so to respace them would only let chatter in."""
    assert GRAMMARS["blackberries"].readings("lastcard", spoken=True) == []
