"""Named counts, running counts, sitting out and bare bets, as text and as a model."""

import pytest

from engine.rules import Rules
from engine.strategy.builtins import resolve
from engine.strategy.counts import COUNTS
from engine.strategy.text import read_strategy, write_strategy
from engine.strategy.warnings import strategy_warnings


@pytest.mark.parametrize(
    "text",
    [
        *(f"count {name}; then basic" for name in COUNTS),
        "count ko from -20; sit out if count < -30; bet 8 if count >= 25; bet 2; then basic",
        "count hi-lo from 0; stand 16 if count >= 30; stand 16 if count >= 25; then basic",
        "count -1.5 0.5 1 1 1 1 0 0 1 -1; then basic",
        "count 0 1 1 1 1 1 1 0 0 -1 from 3; then basic",
        "bet 1; then hi-lo",
        "bet 5; then basic",
    ],
)
def test_counting_lines_read_back_as_written_with_no_warning(text):
    strategy = read_strategy(text)
    assert write_strategy(strategy, "; ") == text
    assert strategy_warnings(strategy, Rules()) == []


@pytest.mark.parametrize(
    ("line", "decks", "count"),
    [("ko", 6, -19), ("KO", 1, 1), ("ko from 7", 6, 8), ("-1 1 1 1 1 1 1 0 0 -1", 6, 0), ("halves from -2", 1, -2)],
)
def test_the_count_after_one_two_is_seen(line, decks, count):
    full = Rules(decks=decks).full_shoe
    assert read_strategy(f"count {line}").count(full, (full[0], full[1] - 1, *full[2:])) == count


def test_sitting_out_comes_before_any_bet_and_a_bare_bet_before_borrowed_ones():
    strategy = resolve(read_strategy("bet 2; sit out if count < 0; then hi-lo"), Rules())
    assert [strategy.units(count) for count in (-1, 0, 9)] == [0, 2, 2]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("count ko; bet 1; bet 4 if count >= 30; then basic", "'bet 1' comes first"),
        ("count ko; sit out if count < 0; bet 4 if count < -2; then basic", "sat out"),
        ("count ko; stand 16 if count >= 25; hit 16 if count >= 30; then basic", "never played"),
        ("count ko; then hi-lo", "not a running one"),
    ],
)
def test_counting_lines_that_cannot_be_meant_are_warned_of(text, warning):
    (found,) = strategy_warnings(read_strategy(text), Rules())
    assert warning in found
