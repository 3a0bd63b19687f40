"""Sentences about strategy lines that are legal but almost surely not meant.

They are shown during sealed challenges, so none may depend on solving the game.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from engine.moves import Move
from engine.refusal import quote
from engine.rules import Rules, offers_early_surrender
from engine.strategy.builtins import HI_LO
from engine.strategy.decisions import COUNTS, hard_decisions, taken_by
from engine.strategy.model import RUNNING_LIMIT, Condition, Kind, PlayRule, Span, Strategy, value_of
from engine.strategy.text import read_strategy, write_bet, write_count, write_rule
from engine.totals import BEST
from engine.typed import plain_signs

MOST_WARNINGS = 5
TOO_HIGH_TO_HIT = range(18, BEST)
_HI_LO = read_strategy(HI_LO)
_SECOND_READINGS = (
    (
        r"\b(?:stand|stay|hit|double|surrender) (?:on )?(([2-9]|10) ?- ?\2)\b",
        "'{0}' was read as a total of {1}, so write 'pair {1}' if you meant the two cards.",
    ),
    (r"\bon (a ([2-8]))\b", "'{0}' was read as an ace with a {1}, so write 'hard {1}' if you meant the total."),
)


def strategy_warnings(strategy: Strategy, rules: Rules) -> list[str]:
    """What to say about a strategy as it was written, before its `then` is resolved."""
    found = chain(
        _high_hits(strategy, rules),
        _unbalanced_tags(strategy, rules),
        _borrowed_bets(strategy),
        _borrowed_indexes(strategy),
        _unused_bets(strategy),
        _unused_plays(_own_plays(strategy), strategy, rules),
    )
    return list(islice(found, MOST_WARNINGS))


def wording_warnings(text: str) -> list[str]:
    """What to say about words that have a second reading, which the rules read from them no longer show."""
    typed = re.sub("#.*", "", plain_signs(text).lower())
    return [said.format(*found) for words, said in _SECOND_READINGS for found in re.findall(words, typed)[:1]]


def _ranks(strategy: Strategy) -> dict[int, int]:
    """The thresholds moved, in order, into the range of `COUNTS`, which a running count's may lie beyond."""
    return {count: COUNTS[1] + rank for rank, count in enumerate(sorted(set(strategy.thresholds)))}


def _taken(rule: PlayRule, ranks: dict[int, int]) -> int:
    if rule.condition:
        rule = replace(
            rule, condition=Condition(min(ranks[rule.condition.threshold], COUNTS[-1]), rule.condition.below)
        )
    return taken_by(rule)


def _high_hits(strategy: Strategy, rules: Rules) -> Iterator[str]:
    # Hitting 18 can be right against a dealer who draws to 17, or from a shoe that lacks some ranks.
    if rules.without:
        return
    undecided = {total: hard_decisions(total, rules) for total in TOO_HIGH_TO_HIT if total > rules.dealer_stands}
    ranks = _ranks(strategy)
    for rule in strategy.plays:
        taken = _taken(rule, ranks)
        hit = [total for total, left in undecided.items() if left & taken and rule.move is Move.HIT]
        if hit:
            yield f"{_quoted(rule)} hits hard {hit[0]}, which usually busts, so you probably meant to stand there."
        undecided = {total: left & ~taken for total, left in undecided.items()}
    missed = [total for total, left in undecided.items() if left]
    if missed and not strategy.then:
        yield _no_rule_for(missed[0], strategy.plays)


def _no_rule_for(total: int, plays: tuple[PlayRule, ...]) -> str:
    stands = [rule for rule in plays if rule.move is Move.STAND and rule.kind in (None, Kind.HARD)]
    for rule in stands:
        if rule == PlayRule(Move.STAND, rule.kind, Span(rule.totals.low, total - 1)) or _is_lone_total(rule, stands):
            meant = replace(rule, totals=Span(rule.totals.low, BEST))
            return f"{_quoted(rule)} leaves hard {total} to hit, so you probably meant {_quoted(meant)}."
    after = f"After {_quoted(plays[-1])}, hard" if plays else "Hard"
    return f"{after} {total} can be left with no rule and hit, so you probably meant to end with 'then basic'."


def _is_lone_total(rule: PlayRule, stands: list[PlayRule]) -> bool:
    """Whether the only rule that stands names one total and nothing else, as `stand 16` does."""
    low = rule.totals.low
    return len(stands) == 1 and low <= TOO_HIGH_TO_HIT[0] and rule == PlayRule(Move.STAND, rule.kind, Span(low, low))


def _own_plays(strategy: Strategy) -> tuple[PlayRule, ...]:
    """The plays less a written-out `hi-lo`, whose index plays overlap the chart below them by design."""
    if strategy.then or not set(_HI_LO.plays) <= set(strategy.plays):
        return strategy.plays
    return strategy.plays[: strategy.plays.index(_HI_LO.plays[0])]


def _unused_plays(plays: tuple[PlayRule, ...], strategy: Strategy, rules: Rules) -> Iterator[str]:
    """Rules that no game would play. One that only waits for other rules, as a surrender may, is fine."""
    decided, ranks = 0, _ranks(strategy)
    if len(ranks) >= len(COUNTS):
        return
    for place, rule in enumerate(plays):
        taken = _taken(rule, ranks)
        if not taken and not (rule.move is Move.STAND and rule.totals.high == BEST):
            yield f"{_quoted(rule)} is never played, because no hand has that choice, so check its total."
        elif taken and not taken & ~decided and not _is_asked_early(rule, rules):
            first = max(plays[:place], key=lambda earlier: (_taken(earlier, ranks) & taken).bit_count())
            meant = "you can take it out" if first.move is rule.move else "you probably meant to put it higher up"
            yield f"{_quoted(rule)} is never played, because {_quoted(first)} comes first, so {meant}."
        decided |= taken


def _is_asked_early(rule: PlayRule, rules: Rules) -> bool:
    """On an early offer, a surrender is tried wherever it stands."""
    upcards = range(rule.upcards.low, rule.upcards.high + 1)
    return rule.move is Move.SURRENDER and any(offers_early_surrender(rules, value_of(it)) for it in upcards)


def _unused_bets(strategy: Strategy) -> Iterator[str]:
    played = undecided = set(filter(strategy.units, range(-RUNNING_LIMIT - 1, RUNNING_LIMIT + 1)))
    for bet in strategy.bets:
        counts = set(filter(bet.holds, played))
        if not counts:
            yield f"{quote(write_bet(bet))} is never used, because those rounds are sat out."
        elif not counts & undecided:
            first = next(earlier for earlier in strategy.bets if any(map(earlier.holds, counts)))
            yield (
                f"{quote(write_bet(bet))} is never used, because {quote(write_bet(first))} comes first, "
                "so you probably meant to put it higher up."
            )
        undecided = undecided - counts


def _borrowed_bets(strategy: Strategy) -> Iterator[str]:
    if strategy.then != "hi-lo" or not strategy.bets:
        return
    for count in COUNTS:
        if _HI_LO.units(count) > 1 and strategy.units(count) and not any(bet.holds(count) for bet in strategy.bets):
            yield (
                f"After {quote(write_bet(strategy.bets[-1]))}, 'then hi-lo' still bets {_HI_LO.units(count)} "
                f"at a count of {count}, so add 'bet 1 if count >= {count}' below your bets if you meant only your own."
            )
            return


def _borrowed_indexes(strategy: Strategy) -> Iterator[str]:
    if strategy.running and strategy.then == "hi-lo":
        yield "'then hi-lo' has indexes for a true count, not a running one, so you probably meant 'then basic'."


def _unbalanced_tags(strategy: Strategy, rules: Rules) -> Iterator[str]:
    if strategy.tags is None or strategy.running:
        return
    # Tags may be balanced either for an ordinary deck or for this game's.
    ordinary, dealt = (
        sum(tag * cards for tag, cards in zip(strategy.tags, deck.full_shoe, strict=True))
        for deck in (Rules(decks=1), replace(rules, decks=1))
    )
    if ordinary and dealt:
        yield (
            f"{quote(write_count(strategy.tags))} adds up to {dealt:+g} over a deck, which makes the true count drift, "
            "so you probably meant tags that add up to 0, as in 'count hi-lo'."
        )


def _quoted(rule: PlayRule) -> str:
    return quote(write_rule(rule))
