"""Small numbers written as words."""

import re

_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_WORDS.split(), 1)}
_NUMBERS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}


def in_digits(text: str) -> str:
    """Lower-case text with "six decks" as "6 decks"."""
    return re.sub(r"\b[a-z]+\b", lambda word: str(_NUMBERS.get(word[0], word[0])), text)
