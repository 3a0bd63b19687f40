"""The chance of each way in which the dealer can finish, for many shoes at once.

Every order of the same cards is equally likely, so the dealer's final sets of cards are listed once, each with the
number of orders that end in it, and then weighed against each shoe.
"""

from collections import defaultdict
from functools import cache, lru_cache

import numpy as np

from engine.odds.compiled import Floats, Indices, compiled
from engine.rules import Ending, Rules, add_card, dealer_hits, is_blackjack, spot_of
from engine.totals import BEST, VALUES, Total

RESULTS = 12  # the total that the dealer draws to, the ten above it, and a blackjack
BLACKJACK = RESULTS - 1
LANES = 128  # shoes weighed side by side; their working rows fit in the first-level cache
CARD_VALUES = len(VALUES)


def dealer_endings(rules: Rules) -> tuple[Ending, ...]:
    """What each of the RESULTS is."""
    return *(Ending(rules.dealer_stands + over) for over in range(BLACKJACK)), Ending(BEST, blackjack=True)


def result_of(rules: Rules, total: Total) -> int:
    """The result of a dealer who stops on this total without a blackjack."""
    return total.points - rules.dealer_stands


def blackjack_card(rules: Rules, upcard: int) -> int:
    """The value of the hole card that would make a blackjack, or 0 if none would."""
    return _blackjack_card(_dealer_rules(rules), upcard)


def dealer_chances(rules: Rules, upcard: int, shoes: Floats) -> Floats:
    """The chance of each result as [result, shoe], for shoes given as [value - 1, shoe] with the upcard still in.

    A line on which the dealer runs out of cards has no result.
    """
    chances = np.zeros((RESULTS, shoes.shape[1]))
    _weigh(_draws(_dealer_rules(rules), upcard), upcard - 1, shoes, chances)
    return chances


def _dealer_rules(rules: Rules) -> Rules:
    """The same dealer with every other rule at its default, so that the caches below hold 320 entries at most."""
    blackjack = Rules().blackjack if rules.has_blackjack else rules.blackjack
    return Rules(soft17=rules.soft17, ace=rules.ace, dealer_stands=rules.dealer_stands, blackjack=blackjack)


@cache
def _blackjack_card(rules: Rules, upcard: int) -> int:
    return next((hole for hole in VALUES if is_blackjack(rules, spot_of(rules, (upcard, hole)))), 0)


@lru_cache(maxsize=128)
def _draws(rules: Rules, upcard: int) -> Indices:
    """The final sets of cards as a trie, depth first.

    A row holds a card's depth, its value less one, how many of that value come before it, how many orders of
    the cards down to it end the dealer's hand, and their result.
    """
    finals = _finals(rules, upcard)
    paths = set(finals)
    for cards in finals:
        while (cards := cards[:-1]) and cards not in paths:
            paths.add(cards)
    rows = [
        (len(cards) - 1, cards[-1] - 1, cards.count(cards[-1]) - 1, *finals.get(cards, (0, 0)))
        for cards in sorted(paths)
    ]
    return np.array(rows, dtype=np.int32)


def _finals(rules: Rules, upcard: int) -> dict[bytes, tuple[int, int]]:
    """For each sorted set of cards that the dealer can draw and stop on, its number of orders and its result."""

    @cache
    def next_cards(total: Total) -> list[tuple[int, Total, bool]]:
        grown = [(value, add_card(rules, total, value)) for value in VALUES]
        return [(value, new, dealer_hits(rules, new)) for value, new in grown]

    finals = {}
    drawing = {(b"", add_card(rules, Total(), upcard), True): 1}
    while drawing:
        drawn: dict[tuple[bytes, Total, bool], int] = defaultdict(int)
        for (cards, total, _), orders in drawing.items():
            for value, new, hits in next_cards(total):
                drawn[bytes(sorted((*cards, value))), new, hits] += orders
        drawing = {}
        for (cards, total, hits), orders in drawn.items():
            if hits:
                drawing[cards, total, hits] = orders
            else:
                finals[cards] = orders, result_of(rules, total)
    if hole := blackjack_card(rules, upcard):
        finals[bytes([hole])] = 1, BLACKJACK
    return finals


@compiled
def _weigh(draws: Indices, upcard: int, shoes: Floats, chances: Floats) -> None:
    """Walk the trie once for each block of shoes. It is fast because every inner loop runs across the shoes."""
    lanes = min(LANES, shoes.shape[1])
    left = np.zeros((CARD_VALUES, lanes))
    one_card = np.zeros((BEST, lanes))  # the chance of one particular card at each depth
    so_far = np.zeros((BEST, lanes))
    results = np.zeros((RESULTS, lanes))
    for start in range(0, shoes.shape[1], LANES):
        width = min(LANES, shoes.shape[1] - start)
        for lane in range(width):
            size = 0.0
            for value in range(CARD_VALUES):
                left[value, lane] = shoes[value, start + lane] - (value == upcard)
                size += left[value, lane]
            for depth in range(BEST):
                one_card[depth, lane] = 1 / (size - depth) if size > depth else 0.0
            so_far[0, lane] = 1.0
        for row in range(len(draws)):
            depth, value, before, orders, result = draws[row]
            for lane in range(width):
                so_far[depth + 1, lane] = so_far[depth, lane] * (left[value, lane] - before) * one_card[depth, lane]
            if orders:
                for lane in range(width):
                    results[result, lane] += orders * so_far[depth + 1, lane]
        for result in range(RESULTS):
            for lane in range(width):
                chances[result, start + lane] = results[result, lane]
                results[result, lane] = 0.0
