"""Strategy text, such as `split 8; double hard 10-11 vs 2-9; stand 17+`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.moves import Move
from engine.refusal import Refusal, listed, quote
from engine.strategy.model import (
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
from engine.strategy.phrases import built_in_named as built_in_named
from engine.strategy.phrases import plain_rules
from engine.strategy.spans import Expected, read_hands, read_upcards
from engine.totals import BEST
from engine.typed import without_fences

LONGEST_STRATEGY = 64 * 1024
MOST_RULES = 500
MOST_UNITS = 100
LARGEST_TAG = 20
BUILT_INS = ("basic", "dealer", "never-bust", "hi-lo")
PLAY_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
FIRST_WORDS = (*PLAY_MOVES, "count", "bet", "insure", "then")

_FROM_A_TOTAL = re.compile(
    r"on (?:(?:hard|soft) ?)?(?:1[1-9]|2[01])s?(?:(?:,| and| or) (?:hard|soft) (?:1[1-9]|20)s?)?"
)
_CONDITION = re.compile(r"count ?([<>]=?)? ?([+-]?[0-9]{1,4}) ?(\+)?")


def read_strategy(text: str) -> Strategy:
    check_length(len(text))
    strategy = Strategy()
    first_use_of_count = None
    for place, line, rule in _lines(without_fences(text)):
        try:
            strategy = _add_line(strategy, rule)
        except Expected as expected:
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


def _lines(text: str) -> Iterator[tuple[str, str, str]]:
    """Each rule's place, what was typed there, and the rule in plain words."""
    for number, whole in enumerate(text.splitlines(), 1):
        parts = [part.strip() for part in whole.partition("#")[0].split(";") if part.strip()]
        for place, part in enumerate(parts, 1):
            for rule in plain_rules(part):
                yield f"Line {number}" + (f", rule {place}" if len(parts) > 1 else ""), part, rule


def _add_line(strategy: Strategy, line: str) -> Strategy:
    if strategy.then:
        raise Expected(f"nothing after 'then {strategy.then}', which must come last")
    body, has_condition, rest = f"{line} ".partition(" if ")
    condition = _read_condition(rest) if has_condition else None
    word, _, rest = body.strip().partition(" ")
    if word in PLAY_MOVES:
        return replace(strategy, plays=strategy.plays + _read_plays(Move(word), rest, condition))
    if word == "bet":
        if not condition or not re.fullmatch(r"[0-9]{1,3}", rest) or not 1 <= int(rest) <= MOST_UNITS:
            raise Expected(f"1 to {MOST_UNITS} units and a count, as in 'bet 4 if count >= 3'")
        return replace(strategy, bets=(*strategy.bets, BetRule(int(rest), condition)))
    if word == "insure":
        if not condition or rest or strategy.insure:
            raise Expected("one insurance rule, as in 'insure if count >= 3'")
        return replace(strategy, insure=condition)
    if word == "count":
        if condition or strategy.tags:
            raise Expected("one count, as in 'count hi-lo'")
        return replace(strategy, tags=_read_tags(rest))
    if word == "then" and not condition and rest in (Move.HIT, Move.STAND):
        if not strategy.plays or strategy.plays[-1].move not in (Move.HIT, Move.STAND):
            raise Expected(f"the hands to {rest} on, since this could mean all others or only the last rule's")
        return _add_line(strategy, f"{rest} 4+")
    if word == "then":
        if condition or not (name := built_in_named(rest)):
            raise Expected(f"{listed(BUILT_INS)} after 'then'")
        return replace(strategy, then=name)
    if word in ("never", "don't", "dont", "do", "no"):
        raise Expected("what to do instead, as in 'stand pair 10'")
    raise Expected(f"a rule that starts with {listed(FIRST_WORDS)}")


def _read_plays(move: Move, text: str, condition: Condition | None) -> tuple[PlayRule, ...]:
    hand, *against = re.split(r"(?:^|,? )vs(?: |$)", text, maxsplit=1)
    # "Stand on 17" is the idiom for 17 or more, while "stand on 16 vs 10" is about one hand.
    if move is Move.STAND and not against and _FROM_A_TOTAL.fullmatch(hand):
        hand = re.sub("([0-9]+)s?", r"\1+", hand)
    hands = read_hands(move, hand.removeprefix("on "))
    upcards = read_upcards(against[0]) if against else [EVERY_FACE]
    return tuple(PlayRule(move, kind, totals, faces, condition) for kind, totals in hands for faces in upcards)


def _read_condition(text: str) -> Condition:
    found = _CONDITION.fullmatch(text.strip())
    if not found or bool(found[1]) == bool(found[3]):
        raise Expected("'if count >= N' or 'if count < N', with a whole true count")
    sign = found[1] or ">="
    # The count is a whole number, so `> 2` is `>= 3`, and `<= 2` is `< 3`.
    threshold = int(found[2]) + (sign in (">", "<="))
    if abs(threshold) > COUNT_LIMIT:
        raise Expected(f"a count from -{COUNT_LIMIT} to {COUNT_LIMIT}")
    return Condition(threshold, below=sign.startswith("<"))


def _read_tags(text: str) -> tuple[int, ...]:
    if built_in_named(text) == "hi-lo":
        return HI_LO
    tags = text.replace(",", " ").split()
    if len(tags) == 10 and all(re.fullmatch(r"[+-]?[0-9]{1,2}", tag) and abs(int(tag)) <= LARGEST_TAG for tag in tags):
        return tuple(map(int, tags))
    raise Expected(f"hi-lo, or ten whole tags from -{LARGEST_TAG} to {LARGEST_TAG} for A, 2 … 10")


def _write_totals(span: Span) -> str:
    return str(span.low) if span.low == span.high else f"{span.low}+" if span.high == BEST else "{}-{}".format(*span)


def _write_faces(span: Span) -> str:
    return face_name(span.low) if span.low == span.high else "-".join(map(face_name, span))


def _write_condition(condition: Condition | None) -> str:
    return f" if count {'<' if condition.below else '>='} {condition.threshold}" if condition else ""
