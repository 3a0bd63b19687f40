"""The one door for a strategy that somebody typed or uploaded: a built-in's name, a chart, or strategy text."""

from itertools import islice
from typing import NamedTuple

from engine.refusal import Refusal
from engine.rules import Rules
from engine.strategy.chart_file import read_chart
from engine.strategy.charting import strategy_of
from engine.strategy.model import Strategy
from engine.strategy.sheet import MOST_LINES, read_sheet
from engine.strategy.spellings import plain
from engine.strategy.text import BUILT_INS, FIRST_WORDS, MOST_RULES, check_length, read_strategy

# What a spreadsheet puts around a cell that is alone in its row.
_PADDING = ' \t,;"\ufeff'
_COLUMN_NAMES = ("rule", "rules", "strategy")


class Reading(NamedTuple):
    strategy: Strategy
    warnings: tuple[str, ...]


def decode(data: bytes) -> str:
    check_length(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as UTF-8, which Excel calls 'CSV UTF-8'.") from None


def read_source(text: str, rules: Rules) -> Strategy:
    return read_with_warnings(text, rules).strategy


def read_with_warnings(text: str, rules: Rules) -> Reading:
    """The strategy in some text, with a sentence for each thing in it that is probably not meant."""
    check_length(len(text.encode(errors="replace")))
    bare = _unpadded(text)
    if plain(bare) in BUILT_INS:
        return Reading(Strategy(then=plain(bare)), ())
    try:
        return Reading(read_strategy(bare), ())
    except Refusal:
        if not _is_chart(text):
            raise
    strategy = strategy_of(read_chart(text, rules))
    if strategy.size > MOST_RULES:
        raise Refusal(f"This chart comes to {strategy.size} rules, and a strategy can have at most {MOST_RULES}.")
    return Reading(strategy, ())


def _unpadded(text: str) -> str:
    """Text as it was before a spreadsheet saved it as one column, with every line keeping its number."""
    lines = [line.strip(_PADDING) for line in text.splitlines()]
    first = next((place for place, line in enumerate(lines) if line), None)
    if first is not None and plain(lines[first]) in _COLUMN_NAMES:
        lines[first] = ""
    return "\n".join(lines)


def _is_chart(text: str) -> bool:
    """Whether there is a row of moves, or else a header and nothing that starts like a rule."""
    lines = list(islice(read_sheet(text), MOST_LINES))
    if any(line.holds_moves for line in lines):
        return True
    first_words = {plain(line).partition(" ")[0] for line in text.splitlines()}
    return any(line.is_header for line in lines) and first_words.isdisjoint(FIRST_WORDS)
