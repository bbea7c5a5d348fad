"""The facts within what was said. The words around them are left to the transcripts."""

import re


def mentions(said, *facts):
    """Whether each is there as whole words, in any case, and in this order, which tells who did what to whom."""
    # Neither "minus 5" nor "twenty-five" is a five.
    whole = (rf"(?<![\w-])(?<!minus ){re.escape(str(fact))}(?![\w-])" for fact in facts)
    return bool(re.search(".*".join(whole), said, re.IGNORECASE | re.DOTALL))


def numbers_in(said):
    return [int(each.lower().replace("minus ", "-")) for each in re.findall(r"(?:[Mm]inus |-)?\d+", said)]


def asks(said, *facts):
    return mentions(said, *facts) and said.endswith("?")
