"""Trips against independent figures, and against a bankroll kept by hand on rounds that `step` confirms."""

import numpy as np
import pytest

from engine.refusal import Refusal
from engine.rule_text import read_rules
from engine.rules import Rules
from engine.simulation.betting import BETTING
from engine.simulation.single_shoe import chunk_key, player_for, random_at
from engine.simulation.tally import Z95
from engine.simulation.trips import trips
from engine.simulation.trips_chunk import trips_chunk
from engine.strategy.builtins import built_in
from engine.strategy.sources import read_with_warnings
from engine.strategy.text import read_strategy
from tests.figures import CHARTS, figures
from tests.simulation.dealing import check_against_step
from tests.simulation.test_kernel import DRAW_TO_17, EVERY_MOVE
from tests.simulation.test_single_shoe import rounds_of

CASINO = Rules()


@pytest.mark.parametrize("row", figures("trips"), ids=lambda row: row["betting"])
def test_trips_end_as_an_independent_simulation_found(row):
    chart, _ = read_with_warnings((CHARTS / "s17.csv").read_text(), CASINO)
    amounts = {name: int(row[name]) for name in ("bankroll", "rounds", "max_bet")}
    found = trips(CASINO, chart, betting=row["betting"], **amounts, seed=1, threads=2)
    for share in ("ahead", "level", "broke"):
        assert getattr(found, share) == pytest.approx(float(row[share]), abs=0.004)


def kept_by_hand(rounds, betting, money, max_bet):
    path, wanted, wins = [], 1, 0
    for _, units, net in rounds:
        if money >= 10:
            bet = min(units if betting == "flat" else wanted, max_bet, money // 10)
            money += net // units * bet
            if net and betting == "martingale":
                wanted = 1 if net > 0 else 2 * wanted
            if net and betting == "paroli":
                wins = (wins + 1) % 3 if net > 0 else 0
                wanted = 2**wins
        path.append(money)
    return path


@pytest.mark.parametrize("betting", BETTING)
def test_a_bankroll_follows_its_rounds(betting):
    rules, length, bankroll, max_bet = read_rules("vegas decks=2"), 30, 8, 5
    player, marks = player_for(rules, EVERY_MOVE), list(range(1, length + 1))
    paths, _ = trips_chunk(player, bankroll, BETTING[betting], max_bet, marks, seed=1, chunk=0, trips=25)
    for trip, path in enumerate(paths.tolist()):
        key = np.uint64(random_at(chunk_key(1, 0), trip))
        rounds = [round for shoe in range(4) for round in rounds_of(rules, EVERY_MOVE, random_at(key, shoe))][:length]
        if trip < 3:
            check_against_step(rules, EVERY_MOVE, rounds)
        assert path == kept_by_hand(rounds, betting, 10 * bankroll, max_bet)
    assert paths[:, -1].min() < 10 < 10 * bankroll < paths[:, -1].max()


def test_threads_do_not_change_the_result():
    shares, order = [], {"bankroll": 20, "rounds": 30, "trips": 25_000, "seed": 1}
    found = trips(CASINO, built_in("hi-lo", CASINO), **order, progress=shares.append)
    assert found == trips(CASINO, built_in("hi-lo", CASINO), **order, threads=3)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert found.fan[0] == (0, 20, 20, 20, 20, 20)
    assert sum(bar.share for bar in found.histogram if bar.low >= 20) == pytest.approx(found.ahead + found.level)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bankroll": 0}, "bankroll"),
        ({"max_bet": 10**9 + 1}, "largest bet"),
        ({"rounds": 10**6 + 1}, "rounds of a trip"),
        ({"trips": 10**6 + 1}, "number of trips"),
        ({"rounds": 10**6}, "at most 10,000 trips"),
        ({"betting": "fibonacci"}, "flat, martingale or paroli"),
    ],
)
def test_limits_are_refused(change, cause):
    with pytest.raises(Refusal, match=cause):
        trips(CASINO, DRAW_TO_17, **{"bankroll": 100, "rounds": 200, **change}, seed=1)


def test_sitting_out_is_refused():
    with pytest.raises(Refusal, match="sits out needs other seats"):
        trips(CASINO, read_strategy("count hi-lo; sit out if count < 0"), bankroll=100, rounds=200, seed=1)


@pytest.mark.parametrize(("betting", "bankroll"), [("martingale", 1000), ("martingale", 30), ("flat", 30)])
@pytest.mark.long
def test_the_means_interval_allows_for_rare_great_losses(betting, bankroll):
    """Few of these runs meet the loss that pays for all of a martingale's small wins."""
    order = {"bankroll": bankroll, "rounds": 20, "betting": betting, "max_bet": 1000}
    basic = built_in("basic", CASINO)
    truth = trips(CASINO, basic, **order, trips=300_000, seed=1000).mean
    runs = [trips(CASINO, basic, **order, trips=100, seed=seed) for seed in range(200)]
    assert 181 <= sum(abs(run.mean - truth) <= Z95 * run.mean_se for run in runs) <= 199
