"""Sets of decisions, as the bits of an integer: one for each hand, offer of moves, upcard and count."""

from collections.abc import Iterable

from engine.rules import Rules
from engine.strategy.chart import ROWS
from engine.strategy.choices import legal_sets, spot_in
from engine.strategy.model import COUNT_LIMIT, FACES, PlayRule, value_of

# No condition can tell a count beyond these from the nearest of them.
COUNTS = range(-COUNT_LIMIT - 1, COUNT_LIMIT + 1)
_OFFERS = [(row, spot_in(row), legal) for row in ROWS for legal in legal_sets(row)]
_BITS_AN_OFFER = len(FACES) * len(COUNTS)


def taken_by(rule: PlayRule) -> int:
    """The decisions, under any rules, that this rule would settle if it came first."""
    counts = [count for count in COUNTS if not rule.condition or rule.condition.holds(count)]
    upcard = value_of(rule.upcards.low)
    offers = (rule.move in legal and rule.matches(spot, upcard, counts[0]) for _, spot, legal in _OFFERS)
    return _bits(offers, _BITS_AN_OFFER, _bits(map(rule.upcards.holds, FACES), len(COUNTS), _at(counts)))


def hard_decisions(total: int, rules: Rules) -> int:
    """The decisions that these rules offer to a hard total, as a pair or not."""
    offers = (spot.total == (total, False) and legal in legal_sets(row, rules) for row, spot, legal in _OFFERS)
    return _bits(offers, _BITS_AN_OFFER, (1 << _BITS_AN_OFFER) - 1)


def _at(counts: list[int]) -> int:
    return sum(1 << COUNTS.index(count) for count in counts)


def _bits(chosen: Iterable[bool], width: int, pattern: int) -> int:
    """The pattern, repeated in each chosen field of this width."""
    return sum(pattern << place * width for place, is_chosen in enumerate(chosen) if is_chosen)
