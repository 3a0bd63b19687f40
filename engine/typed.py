"""The one place that tidies what people type or paste. Each reader then needs to know only its own words."""

import re

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
    | {"≥": ">=", "≤": "<=", "％": "%"}
)
_FENCE = re.compile(r"```(?:[a-z]+(?=\r?\n))?")
_BULLET = re.compile(r"[•◦▪·‣●] ?|(?:[-*>+] |[0-9]{1,3}[.)] ?)(?=[\"'`*]{0,3}[^\W\d])")
_WRAPPING = " \t\"'`*"
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty twenty-one"
)
_DIGITS = {
    word + ending: f"{number}{ending[-1:]}"
    for number, word in [*enumerate(_NUMBERS.split()), (2, "deuce"), (21, "twenty one")]
    for ending in ("", "s", "es")
}
_WORD = re.compile(r"twenty[ -]ones?\b|[a-z]+")


def plain_signs(text: str) -> str:
    """A phone's dashes, quotes and invisible marks as a keyboard has them."""
    return text.translate(_PLAIN)


def tidy_line(text: str) -> str:
    """One phrase in lower case with single spaces, less its bullet, the quotes around it and its full stop."""
    line = " ".join(plain_signs(text).lower().split())
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    return line.strip(_WRAPPING).removesuffix(".").strip(_WRAPPING)


def without_fences(text: str) -> str:
    """Text that was pasted as a code block. Its lines keep their numbers."""
    return _FENCE.sub("", text)


def with_digits(line: str) -> str:
    """A tidy line with the number words up to twenty-one in digits, so that `sixes` is `6s`."""
    return _WORD.sub(lambda word: _DIGITS.get(word[0], word[0]), line)
