"""Warnings about strategies that are legal but almost surely not meant."""

import subprocess
import sys

import pytest

from engine.presets import PRESETS
from engine.rule_text import read_rules
from engine.rules import Rules
from engine.strategy.builtins import HI_LO, ORDINARY, built_in
from engine.strategy.sources import read_with_warnings
from engine.strategy.text import BUILT_INS, read_strategy, write_strategy
from engine.strategy.warnings import MOST_WARNINGS, strategy_warnings


def warnings(text, rules="casino"):
    return strategy_warnings(read_strategy(text), read_rules(rules))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("stand 17", "'stand 17' leaves hard 18 to hit, so you probably meant 'stand 17+'."),
        ("stand hard 15", "meant 'stand hard 15+'"),
        ("stand 17-19", "leaves hard 20 to hit"),
        ("double 11", "After 'double 11', hard 18 can be left with no rule"),
        ("stand 17+ vs 2-10", "'then basic'"),
        ("count hi-lo; stand 17+ if count >= 0", "'then basic'"),
        ("hit 12+; then basic", "'hit 12+' hits hard 18"),
        ("hit pair 10 vs 6; stand 17+", "hits hard 20"),
        ("stand 12+; hit 12 vs 2", "'hit 12 vs 2' is never played, because 'stand 12+' comes first"),
        ("stand 12+; split 8", "'split 8' is never played"),
        ("hit 11 vs 2-6; hit 11 vs 7-A; double 11; then basic", "'double 11' is never played"),
        ("stand 12+; stand 17+", "take it out"),
        ("double soft 7; then basic", "no hand has that choice"),
        ("count hi-lo; bet 2 if count >= 2; bet 8 if count >= 4; then basic", "'bet 8 if count >= 4' is never used"),
        ("count -1 1 1 1 1 1 1 0 0 -1; bet 4 if count >= 3; then basic", "adds up to +4"),
        ("count hi-lo; bet 12 if count >= 5; then hi-lo", "still bets 2 at a count of 2"),
    ],
)
def test_a_likely_mistake_gets_one_sentence(text, said):
    [warning] = warnings(text)
    assert said in warning


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "text",
    [
        ORDINARY,
        HI_LO,
        "stand 17; then basic",
        "double 11; hit 11; stand 17+",
        "surrender 16 vs 10; stand 16 vs 10; then basic",
        "split A; split 8; double hard 10-11 vs 2-9; stand hard 12-16 vs 2-6; stand hard 17+; stand soft 18+",
        "stand 17; stand 18; stand 19; stand 20; stand 21",
        "hit soft 18; stand 17+",
        "count hi-lo; stand 17+ if count >= 0; stand 16+ if count < 0",
        "bet 12 if count >= 5; bet 1 if count >= 2; then hi-lo",
    ],
    ids=lambda text: text.strip()[:30],
)
def test_a_sound_strategy_gets_none(text, preset):
    assert warnings(text, preset) == []


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", BUILT_INS)
def test_a_built_in_gets_none_by_name_or_written_out(name, preset):
    assert warnings(f"then {name}", preset) == []
    assert warnings(write_strategy(built_in(name, PRESETS[preset])), preset) == []


def test_hitting_18_is_allowed_only_where_it_can_be_right():
    assert warnings("stand 19+", "dealer_stands=18") == warnings("stand 19+", "without=TJQK") == []
    assert warnings("stand 19+", "simple")
    assert warnings("stand 20+", "dealer_stands=18")
    assert warnings("stand 19+", "ties=dealer")


def test_warnings_are_few():
    assert len(warnings("stand 12+" + "; hit 12" * 499)) == MOST_WARNINGS


def test_warnings_never_load_the_solver():
    code = """
import sys
from engine.rules import Rules
from engine.rules import Rules
from engine.strategy.sources import read_with_warnings
from engine.strategy.text import read_strategy
from engine.strategy.warnings import strategy_warnings
assert strategy_warnings(read_strategy("bet 12 if count >= 5; then hi-lo"), Rules())
assert not {"numba", "engine.odds.analyzer"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ("Stand 10-10", "'pair 10'"),
        ("double on 5 - 5 vs 6", "'pair 5'"),
        ("hit on a 7", "'hard 7'"),
        ("stand 17+ vs 9-9", None),
    ],
)
def test_words_with_a_second_reading_say_which_was_taken(rule, meant):
    warnings = read_with_warnings(f"{rule}; then basic # not stand 9-9", Rules()).warnings
    assert [meant in it for it in warnings] == [True] * bool(meant)


def test_a_surrender_below_a_stand_is_still_played_on_an_early_offer():
    text = "stand 16+; surrender 16 vs {}"
    assert warnings(text.format(10), "surrender=early") == []
    assert "never played" in warnings(text.format(9), "surrender=early")[0]
    assert "never played" in warnings(text.format(10), "surrender=late")[0]
