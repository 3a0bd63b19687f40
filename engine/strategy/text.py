"""Strategy text, such as `split 8; double hard 10-11 vs 2-9; stand 17+`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.moves import Move
from engine.refusal import Refusal, listed, quote
from engine.strategy.model import (
    ACE_FACE,
    COUNT_LIMIT,
    EVERY_FACE,
    HI_LO,
    BetRule,
    Condition,
    Kind,
    PlayRule,
    Span,
    Strategy,
    face_name,
)
from engine.totals import BEST
from engine.typed import tidy_line, without_fences

LONGEST_STRATEGY = 64 * 1024
MOST_RULES = 500
MOST_UNITS = 100
LARGEST_TAG = 20
BUILT_INS = ("basic", "dealer", "never-bust", "hi-lo")
PLAY_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
FIRST_WORDS = (*PLAY_MOVES, "count", "bet", "insure", "then")

_AROUND_A_NAME = ("the", "a", "play", "use", "follow", "strategy", "strat", "chart", "system", "count", "counting")
_BUILT_IN_NAMES = {
    spelling: name
    for name, spellings in {
        "basic": "basic basics perfectbasic book bybook",
        "dealer": "dealer dealer's dealerrules mimicdealer copydealer likedealer asdealer",
        "never-bust": "neverbust nobust don'tbust dontbust",
        "hi-lo": "hilo hilow highlow highlo",
    }.items()
    for spelling in spellings.split()
}

EVERY_TOTAL = Span(2, BEST)
_FACE_WORDS = {"a": ACE_FACE, "ace": ACE_FACE, "aces": ACE_FACE, "t": 10, "j": 10, "q": 10, "k": 10}
# Phone keyboards and word processors swap these in.
_PLAIN_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "≥": ">="})


class _Expected(Exception):
    """What should have stood in a line."""


def read_strategy(text: str) -> Strategy:
    check_length(len(text))
    strategy = Strategy()
    first_use_of_count = None
    for place, line in _lines(text):
        try:
            strategy = _add_line(strategy, line)
        except _Expected as expected:
            raise Refusal(f"{place}, {quote(line)}: expected {expected}.") from None
        if strategy.size + len(strategy.bets) > MOST_RULES:
            raise Refusal(f"{place} is one too many: a strategy can have at most {MOST_RULES} rules.")
        if not first_use_of_count and strategy.counts:
            first_use_of_count = f"{place}, {quote(line)}"
    if first_use_of_count and strategy.tags is None and strategy.then != "hi-lo":
        raise Refusal(f"{first_use_of_count}: expected a line that says what to count, such as 'count hi-lo'.")
    if strategy == Strategy():
        raise Refusal("The strategy has no rules. One looks like 'stand hard 12-16 vs 2-6'.")
    return strategy


def built_in_named(text: str) -> str | None:
    """The built-in that the whole text names, as `Basic strategy.` and `hilo` do."""
    words = re.split("[ _/-]+", tidy_line(without_fences(text)))
    return _BUILT_IN_NAMES.get("".join(word for word in words if word not in _AROUND_A_NAME))


def check_length(size: int) -> None:
    if size > LONGEST_STRATEGY:
        raise Refusal(f"A strategy can be at most {LONGEST_STRATEGY // 1024} KiB long.")


def write_strategy(strategy: Strategy, separator: str = "\n") -> str:
    lines = []
    if strategy.tags is not None:
        lines.append(write_count(strategy.tags))
    lines += map(write_bet, strategy.bets)
    if strategy.insure:
        lines.append(f"insure{_write_condition(strategy.insure)}")
    lines += map(write_rule, strategy.plays)
    if strategy.then:
        lines.append(f"then {strategy.then}")
    # Hitting is what happens anyway, but empty text would not read back.
    return separator.join(lines or ["hit 4+"])


def write_count(tags: tuple[int, ...]) -> str:
    return "count " + ("hi-lo" if tags == HI_LO else " ".join(map(str, tags)))


def write_bet(bet: BetRule) -> str:
    return f"bet {bet.units}{_write_condition(bet.condition)}"


def write_rule(rule: PlayRule) -> str:
    kind = f" {rule.kind}" if rule.kind and rule.move is not Move.SPLIT else ""
    totals = _write_faces(rule.totals) if rule.kind is Kind.PAIR else _write_totals(rule.totals)
    upcards = "" if rule.upcards == EVERY_FACE else f" vs {_write_faces(rule.upcards)}"
    return f"{rule.move}{kind} {totals}{upcards}{_write_condition(rule.condition)}"


def _lines(text: str) -> Iterator[tuple[str, str]]:
    for number, whole in enumerate(text.splitlines(), 1):
        parts = [part.strip() for part in whole.partition("#")[0].split(";") if part.strip()]
        for place, part in enumerate(parts, 1):
            yield f"Line {number}" + (f", rule {place}" if len(parts) > 1 else ""), part


def _add_line(strategy: Strategy, line: str) -> Strategy:
    if strategy.then:
        raise _Expected(f"nothing after 'then {strategy.then}', which must come last")
    body, has_condition, rest = f"{' '.join(line.lower().translate(_PLAIN_SIGNS).split())} ".partition(" if ")
    condition = _read_condition(rest) if has_condition else None
    word, _, rest = body.strip().partition(" ")
    if word in PLAY_MOVES:
        return replace(strategy, plays=(*strategy.plays, _read_play(Move(word), rest, condition)))
    if word == "bet":
        if not condition or not re.fullmatch(r"[0-9]{1,3}", rest) or not 1 <= int(rest) <= MOST_UNITS:
            raise _Expected(f"1 to {MOST_UNITS} units and a count, as in 'bet 4 if count >= 3'")
        return replace(strategy, bets=(*strategy.bets, BetRule(int(rest), condition)))
    if word == "insure":
        if not condition or rest or strategy.insure:
            raise _Expected("one insurance rule, as in 'insure if count >= 3'")
        return replace(strategy, insure=condition)
    if word == "count":
        if condition or strategy.tags:
            raise _Expected("one count, as in 'count hi-lo'")
        return replace(strategy, tags=_read_tags(rest))
    if word == "then":
        if condition or rest not in BUILT_INS:
            raise _Expected(f"{listed(BUILT_INS)} after 'then'")
        return replace(strategy, then=rest)
    raise _Expected(f"a rule that starts with {listed(FIRST_WORDS)}")


def _read_play(move: Move, text: str, condition: Condition | None) -> PlayRule:
    hand, *against = re.split(r"(?:^| )vs\.?(?: |$)", text, maxsplit=1)
    word, _, rest = hand.partition(" ")
    kind, totals = (Kind(word), rest) if word in tuple(Kind) else (None, hand)
    if move is Move.SPLIT:
        if kind not in (None, Kind.PAIR):
            raise _Expected("a pair named by its card, as in 'split 8'")
        kind = Kind.PAIR
    span = _read_faces(totals, "a pair's card") if kind is Kind.PAIR else _read_totals(totals)
    return PlayRule(move, kind, span, _read_faces(against[0], "upcards") if against else EVERY_FACE, condition)


def _read_totals(text: str) -> Span:
    return _read_span(text, EVERY_TOTAL, {}, f"totals up to {BEST}, such as 16, 12-16 or 17+")


def _read_faces(text: str, what: str) -> Span:
    return _read_span(text, EVERY_FACE, _FACE_WORDS, f"{what} from 2 to 10 then A, such as 8, 2-6 or 7+")


def _read_span(text: str, whole: Span, words: dict[str, int], expected: str) -> Span:
    numbers = words | {str(number): number for number in range(whole.low, whole.high + 1)}
    found = re.fullmatch(r"(\w+) ?(?:(\+)|- ?(\w+))?", text)
    if found and found[1] in numbers and (found[3] or found[1]) in numbers:
        span = Span(numbers[found[1]], whole.high if found[2] else numbers[found[3] or found[1]])
        if span.low <= span.high:
            return span
        raise _Expected(f"the low end first in {expected}")
    raise _Expected(expected)


def _read_condition(text: str) -> Condition:
    found = re.fullmatch(r"count ?(>=|<) ?([+-]?[0-9]{1,4})", text.strip())
    if not found:
        raise _Expected("'if count >= N' or 'if count < N'")
    if abs(int(found[2])) > COUNT_LIMIT:
        raise _Expected(f"a count from -{COUNT_LIMIT} to {COUNT_LIMIT}")
    return Condition(int(found[2]), below=found[1] == "<")


def _read_tags(text: str) -> tuple[int, ...]:
    if text in ("hi-lo", "hilo"):
        return HI_LO
    tags = text.replace(",", " ").split()
    if len(tags) == 10 and all(re.fullmatch(r"[+-]?[0-9]{1,2}", tag) and abs(int(tag)) <= LARGEST_TAG for tag in tags):
        return tuple(map(int, tags))
    raise _Expected(f"hi-lo, or ten whole tags from -{LARGEST_TAG} to {LARGEST_TAG} for A, 2 … 10")


def _write_totals(span: Span) -> str:
    return str(span.low) if span.low == span.high else f"{span.low}+" if span.high == BEST else "{}-{}".format(*span)


def _write_faces(span: Span) -> str:
    return face_name(span.low) if span.low == span.high else "-".join(map(face_name, span))


def _write_condition(condition: Condition | None) -> str:
    return f" if count {'<' if condition.below else '>='} {condition.threshold}" if condition else ""
