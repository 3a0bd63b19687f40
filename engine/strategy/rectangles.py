"""The search for a short list of rules that plays a chart.

The shortest list is too hard to find in general. So this takes the best rule again and again, under a few ideas of
"best", drops what turns out to be spare, and keeps the shortest result.
"""

from engine.moves import Move
from engine.strategy.grid import Grid, Rectangle, in_columns, in_rows
from engine.strategy.model import EVERY_FACE, FACES, Kind, PlayRule, Span
from engine.strategy.text import PLAY_MOVES
from engine.totals import BEST

# What a decision that needs a rule is worth, beside one that would be played rightly without. A low worth brings in
# rules that hit, which pay off when they let a later rule be larger.
WORTHS = (1000, 1)
# A chart that needs more rules than this is noise, and searching it further would be slow.
MOST_RULES_WORTH_SEARCHING = 60


def fewest_rules(grid: Grid) -> tuple[PlayRule, ...]:
    best = _without_spares(grid, _greedy(grid, WORTHS[0]))
    if len(best) <= MOST_RULES_WORTH_SEARCHING:
        best = min(best, *(_without_spares(grid, _greedy(grid, worth)) for worth in WORTHS[1:]), key=len)
    return _as_rules(grid, best)


def _greedy(grid: Grid, worth: int) -> list[Rectangle]:
    chosen, undecided = [], grid.decisions
    while needy := undecided & grid.needs_rule:
        best = max(
            (rule for move in PLAY_MOVES for rule in grid.largest_rectangles(move, undecided)),
            key=lambda rule: (worth - 1) * (rule.takes & needy).bit_count() + (rule.takes & undecided).bit_count(),
        )
        chosen.append(best)
        undecided &= ~best.takes
    return chosen


def _in_working_order(grid: Grid, rules: list[Rectangle]) -> tuple[list[Rectangle], int]:
    """As many of the rules as can be ordered so that none gets a decision wrong, and what they leave undecided."""
    ordered: list[Rectangle] = []
    undecided = grid.decisions
    while True:
        waiting = []
        for rule in rules:
            if rule.spoils & undecided:
                waiting.append(rule)
            else:
                ordered.append(rule)
                undecided &= ~rule.takes
        if len(waiting) == len(rules):
            return ordered, undecided
        rules = waiting


def _without_spares(grid: Grid, rules: list[Rectangle]) -> list[Rectangle]:
    for spare in rules[::-1]:
        others, undecided = _in_working_order(grid, [rule for rule in rules if rule is not spare])
        if not undecided & grid.needs_rule:
            rules = others
    return rules


def _as_rules(grid: Grid, rules: list[Rectangle]) -> tuple[PlayRule, ...]:
    """The rules as a person would write them: splits first, standing last, and none larger than its work."""
    order = (Move.SPLIT, Move.SURRENDER, Move.DOUBLE, Move.HIT, Move.STAND)
    waiting = sorted(rules, key=lambda rule: (order.index(rule.move), rule.kind or "", rule.totals))
    written, undecided = [], grid.decisions
    while waiting:
        rule = next(rule for rule in waiting if not rule.spoils & undecided)
        waiting.remove(rule)
        if taken := rule.takes & undecided:
            written.append(_trimmed(rule, taken))
        undecided &= ~rule.takes
    return tuple(written)


def _trimmed(rule: Rectangle, taken: int) -> PlayRule:
    totals = [total for total in range(BEST) if taken & in_rows(rule.kind, Span(total, total))]
    faces = [face for face in FACES if taken & in_columns(Span(face, face))]
    highest = BEST if totals[-1] == BEST - 1 and rule.kind is not Kind.PAIR else totals[-1]
    upcards = EVERY_FACE if rule.upcards == EVERY_FACE else Span(faces[0], faces[-1])
    return PlayRule(rule.move, rule.kind, Span(totals[0], highest), upcards)
