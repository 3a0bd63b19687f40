"""The lines of a chart file that are not in its grid. Some give a move, and most are titles and keys."""

import re

from engine.moves import Move
from engine.refusal import Refusal
from engine.strategy.chart import Cell, Row
from engine.strategy.labels import LONGEST_LABEL, read_label
from engine.strategy.model import Kind
from engine.strategy.spellings import read_cell
from engine.strategy.text import FIRST_WORDS, read_strategy, write_strategy
from engine.typed import tidy_line

_FILLER = re.compile(
    r"\b(?:always|all|on|with|(?:vs|against) (?:all|any\w*|every\w*))\b|[-=]>|[:→|;!]| [-=] |,(?= ?[a-z]{3})"
)
_MOVE = re.compile(r"\b(?:hit|stand|stay|stick|double|split|surrender)\b")
_HAND = re.compile(r"\b(?:[ah]?[0-9]{1,2}s?|aa|aces|eights|nines|tens|fives|pairs|soft|hard|always|otherwise|else)\b")
_ABOUT_THE_GAME = re.compile(
    r"dealer (?:must|hit|stand|peek|draw)|decks?\b|one card|after split|any (?:2|two)|[0-9] hands|(?<!if )allowed"
    r"|\w=\w|pays|\bdas\b|\b[hs]17\b|blackjack|strategy|^\S+ under [a-z]"
)


def read_note(text: str, heading: Kind) -> tuple[list[Row], Cell] | None:
    """The hands and the move in a line such as `17 or more: stand` or `Always split aces and 8s`."""
    if len(text) > 2 * LONGEST_LABEL:
        return None
    words = _FILLER.sub(" ", tidy_line(text)).split()
    for cut in range(1, len(words)):
        left, right = " ".join(words[:cut]), " ".join(words[cut:])
        for label, move in ((left, right), (right, left)) if len(left) > 2 else ((left, right),):
            if (cell := read_cell(move)) is None:
                continue
            is_about_pairs = not cell or Move.SPLIT in cell
            kind = Kind.PAIR if is_about_pairs else Kind.HARD if heading is Kind.PAIR else heading
            rows = read_label(label.rstrip(","), kind)
            if rows and (not is_about_pairs or all(row.kind is Kind.PAIR for row in rows)):
                return rows, cell
    return None


def looks_like_play(text: str, below_header: bool) -> bool:
    """Whether a line seems to say how to play some hand."""
    text = tidy_line(text)
    words = text.split()
    starts_with_a_hand = below_header and any(read_label(" ".join(words[:count]), Kind.HARD) for count in (1, 2))
    gives_a_move = _MOVE.search(text) and _HAND.search(re.sub(r"(?:or else|otherwise) (?:hit|stand)", "", text))
    if gives_a_move and re.search(r"\b(?:vs|against|always|never)\b", text):
        return True
    return bool(starts_with_a_hand or gives_a_move or as_strategy_text(text)) and not _ABOUT_THE_GAME.search(text)


def as_strategy_text(text: str) -> str | None:
    """A line as Upcard would write it, if it is strategy text."""
    try:
        return write_strategy(read_strategy(text), "; ") if text.startswith(FIRST_WORDS) else None
    except Refusal:
        return None
