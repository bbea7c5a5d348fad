"""What the made voices say. Each voice takes its own seeded sample, so no two say quite the same."""

import random

from tests.support.speech_clips import can_speak, made_clip


def _listed(text):
    return [phrase.strip() for phrase in text.split("|")]


RANKS = _listed("ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king")
CARDS = [f"{rank} of {suit}" for rank in RANKS for suit in ("clubs", "diamonds", "hearts", "spades")]
CLAIMS = [f"{count} {rank}{'es' if rank == 'six' else 's'}" for count in RANKS[1:5] for rank in RANKS]
CALLS = _listed("go|stick|swap|cheat|last card|undo|what's the total|whose turn|yes|no|pass|pick up|repeat")
TABLE_TALK = _listed(
    """thirteen|thirty|fourteen|forty|sixteen|sixty|seventeen|seventy|eighty|ninety|twenty-three|forty-eight|
    fifty-six|seventy-two|eighty-five|ninety-nine|five, twenty-three|nine, sixty-four|king, forty-one|
    five makes twenty-three|fifteen two|thirty-one for two|seven, twenty-two for two|snip|snap|snorum|
    can't go|fifteen two and a pair is four|total is forty-five|no, eight"""
)
# What can be laid on 23, the total in `speech_clips.game_of_99`.
TOTALS_IN_99 = _listed(
    """thirteen|twenty-four|twenty-five|twenty-eight|twenty-nine|thirty|thirty-one|thirty-three|ninety-nine|
    seven, thirty|five, twenty-eight|six makes twenty-nine|queen, thirty-three"""
)
NAMED = _listed(
    """Tom seven|Ann queen|Sue nine|Priya four|Tom loses a life|Sue loses a life|Priya loses a life|
    Ann's turn|Priya's turn|Tom has forty-five|Ann deals|Sue is out"""
)
CHATTER = _listed(
    """who wants a cup of tea|mind the dog|it's gone eight|we had four of them|nine times out of ten|
    go and get your coat|that's not fair|oh well|I've got nothing|what a hand|is that the door|
    my feet are cold|there's two in the fridge|he's the king of the castle|wait a minute|not again|
    pass me the milk|stick it on the side|you always cheat|any more cake|bless you|goodness me|
    bother|really|maybe|pardon|look|fine|late|great|mine|tea|sleep|shoe|gate|clean|back|thing|heaven|more|
    hello|okay|bird|dog|happy|left|up|door|quick|nice|then|sit|snow|face|shop|phone|
    she turns six in May|I said no such thing|seven o'clock|one more biscuit|three cheers|five past two"""
)
# The first moves of the deal in `voice_accuracy`.
PATIENCE = _listed(
    """turn|next card|tops|stock|hint|finish|column one|column three|column six|what can I play|can I still win|
    ace of clubs|ace of clubs home|four of spades|four of clubs to column one|three of hearts on the four of spades"""
)
KINDS = {
    "cards": [(CARDS, len(CARDS))],
    "patience": [(PATIENCE, len(PATIENCE))],
    "commands": [(RANKS, 13), (CALLS, 13), (CARDS, 10), (CLAIMS, 8)],
    "table talk": [(TABLE_TALK, 18)],
    "99": [(RANKS, 13), (TOTALS_IN_99, 13), (CHATTER, 10)],
    "names": [(NAMED, 8)],
    "chatter": [(CHATTER, 28)],
}


def made_clips(voices, *kinds):
    return [
        made_clip(words, voice, is_command=phrases is not CHATTER, varied=True)
        for voice in filter(can_speak, voices)
        for kind in kinds
        for phrases, count in KINDS[kind]
        for words in random.Random(voice).sample(phrases, count)
    ]
