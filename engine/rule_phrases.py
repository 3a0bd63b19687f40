"""Rule text cut into phrases, each turned into a preset's name or a `key=value`."""

import re
from collections.abc import Iterator
from functools import cache

from engine.number_words import in_digits
from engine.presets import PRESETS
from engine.refusal import Refusal, listed, quote
from engine.rule_spellings import LACKING, NAMES, SPELLINGS
from engine.rules import Rules
from engine.typed import plain_signs, tidy_line, without_fences

_BETWEEN = re.compile(r"(?:[\s,;:/|+&()!·•]|\.(?![0-9])|-(?=\s)|(?<=\w)-(?=[a-z]))*")
_WORD = re.compile(r"[^\s,;]+")


def plain_words(text: str) -> Iterator[str]:
    """The presets and changes that the text stands for, in order. Of the phrases that fit, the longest is meant."""
    typed, place = _tidy(text), 0
    while (gap := _BETWEEN.match(typed, place)) and gap.end() < len(typed):
        fitting = [
            (found, it) for it in (*LACKING, *SPELLINGS, *PRESETS) if (found := _phrase(it).match(typed, gap.end()))
        ]
        if not fitting:
            word, place = _unknown_word(typed, gap.end())
            yield word
            continue
        found, spelling = max(fitting, key=lambda fit: fit[0].end())
        if spelling in LACKING:
            raise Refusal(f"{quote(found[0])} is played in casinos, but Upcard has no {LACKING[spelling]}.")
        yield from map(found.expand, SPELLINGS.get(spelling, spelling).split())
        place = found.end()


def _tidy(text: str) -> str:
    joined = re.sub(r"\s*=\s*", "=", plain_signs(without_fences(text)))
    typed = re.sub(r"[\"'`*]", "", "; ".join(map(tidy_line, joined.splitlines())))
    return in_digits(re.sub(" ?: ?", ":", typed))


@cache
def _phrase(spelling: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{spelling.replace(' ', '[ _-]?')})(?![\w%=]|\.[0-9])")


def _unknown_word(typed: str, start: int) -> tuple[str, int]:
    """A key with a value that no table has goes on to be refused for that value."""
    word = _WORD.findall(typed, start)[0]
    name, *value = re.split("[=:]", word, maxsplit=1)
    for key, spelling in NAMES.items():
        if _phrase(spelling).fullmatch(name):
            return f"{key}={''.join(value)}", start + len(word)
    if re.fullmatch("[0-9.]+%", word):
        raise Refusal(f"{quote(word)} could be the share dealt or the share left, so put pen or reshuffle before it.")
    if "=" in word:
        raise Refusal(
            f"There is no rule called {quote(name)}. The rules are {listed(Rules.__dataclass_fields__, 'and')}."
        )
    raise Refusal(f"{quote(word)} is not a preset ({listed(PRESETS)}) or a rule such as decks=2, H17 or no surrender.")
