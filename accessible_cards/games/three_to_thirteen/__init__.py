"""3 to 13."""

from accessible_cards.cards import Rank
from accessible_cards.english import capital, counted, number_words
from accessible_cards.games.three_to_thirteen.bot import choose
from accessible_cards.games.three_to_thirteen.dealing import ThirteenDealing
from accessible_cards.games.three_to_thirteen.host import ThirteenHost
from accessible_cards.games.three_to_thirteen.referee import ThirteenReferee
from accessible_cards.games.three_to_thirteen.rules import (
    FIRST_SIZE,
    MOST_PACKS,
    MOST_ROUNDS,
    AreOut,
    GoOut,
    IsOut,
    SetRound,
    ThirteenRules,
)
from accessible_cards.kits.melds.arranging import arrange
from accessible_cards.kits.melds.words import KEYS, PHRASES, THROWS, expect_countable, hand_in, read_out
from accessible_cards.language.grammar import Phrase
from accessible_cards.table.kit.game import Counter, Feat, Game, GameKey, HouseRule, Section
from accessible_cards.table.kit.rules import House

_HOW = "give a whole hand of 3 to 13 cards, such as 4S 7H 7D KC"
_OUT = "[go|going|I'm|I am|I'm going] out"


def count_hand(line: str) -> tuple[int, list[str]]:
    """The number of cards says what is wild. Raises ValueError with a sentence to be spoken."""
    read = hand_in(line, _HOW)
    if not FIRST_SIZE <= read.size <= Rank.KING:
        raise ValueError(f"That is {counted(read.size, 'card')}, so {_HOW}.")
    wild = Rank(read.size)
    cards = read.cards_with(wild)
    expect_countable(cards, wild, MOST_PACKS)
    hand = arrange(cards, wild)
    return hand.points, [f"{capital(wild.plural)} are wild.", read_out(hand)]


def _explain(house: House) -> list[Section]:
    rounds = int(house["rounds"])
    last = Rank(FIRST_SIZE + rounds - 1)
    later = f" Each round deals one more, up to {number_words(last)} cards with {last.plural} wild." * (rounds > 1)
    return [
        Section(
            "The aim",
            "Put all your cards into melds. A meld is three or more of a rank, or a run of three or more in one suit, "
            f"with the ace low. The lowest total after {counted(rounds, 'round')} wins.",
        ),
        Section("Your turn", "Draw from the stock or take the face-up card, and then discard."),
        Section(
            "Wild cards",
            f"The first round deals three cards, and threes are wild.{later} "
            "A wild card stands for any card, and a meld may be all wild.",
        ),
        Section(
            "Going out",
            "You go out when every card but your discard is in a meld. The others have one more turn each.",
        ),
        Section(
            "Scoring",
            "Then each adds what is left over. Aces count 1, pictures 10, and the rest their number, wild or not. "
            "There is no laying off.",
        ),
        Section(
            "The packs",
            "Two players use one pack, three to five use two, and more use three. "
            "An empty stock is refilled by shuffling all but the top discard.",
        ),
    ]


GAME = Game(
    id="3-to-13",
    title="3 to 13",
    other_names=("three-thirteen",),
    players=range(2, 9),
    usual_players=3,
    house_rules=(
        HouseRule(
            "rounds",
            "how many rounds are played",
            str(MOST_ROUNDS),
            numbers=range(1, MOST_ROUNDS + 1),
            in_words=lambda rounds: f"The game has {counted(int(rounds), 'round')}.",
        ),
    ),
    phrases=(
        Phrase(GoOut, "out", _OUT),
        Phrase(GoOut, f"{_OUT} [with|on|[and] {THROWS}] {{card}}", f"[{THROWS}] {{card}} [and] {_OUT}"),
        Phrase(IsOut, "{seat} (is|goes|went|has gone|is going) out [too|as well]", "{seat}'s [gone] out [too|as well]"),
        Phrase(AreOut, "{seats} (are|go|went) [all|both] out [too|as well]", doubt=1),
        Phrase(
            AreOut, "everyone's out", "(everyone|everybody) [else] (is|s) out [too]", "(everybody's|we're all|all) out"
        ),
        Phrase(SetRound, "[it's|it is|this is|we're on|we are on] round {number}"),
        Phrase(lambda wild: SetRound(max(wild - FIRST_SIZE + 1, 0)), "{wild:ranks} [are] wild"),
        *PHRASES,
    ),
    keys=(*KEYS, GameKey("o", "out"), GameKey("w", "what's wild")),
    guided_turns=30,
    counters=(Counter("Count a hand of 3 to 13", "Give the whole hand", count_hand),),
    rules=ThirteenRules,
    host=ThirteenHost,
    referee=ThirteenReferee,
    explain=_explain,
    dealing=ThirteenDealing,
    choose=choose,
    feats=(Feat("first_out", sum, lambda count: f"first out in {counted(count, 'round')}"),),
)
