"""One seeded stretch of a run: the kernel's shoes taken one after another, and cut at exact round counts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.simulation.kernel import play_until
from engine.simulation.layout import EVEN, GENERATORS, PARKED, SHOES, Record, blank
from engine.simulation.tables import Tables
from engine.simulation.tally import Tally


def new_shoes(seed: int, chunk: int) -> Record:
    shoes = blank(SHOES)
    words = np.random.SeedSequence(seed, spawn_key=(chunk,)).generate_state(3 * GENERATORS, np.uint64)
    shoes["generators"] = words.reshape(3, GENERATORS)
    return shoes


def play_chunk(tables: Tables, seed: int, chunk: int, marks: Sequence[int]) -> list[Tally]:
    """The running total after each of a rising list of round counts.

    The kernel plays whole batches, and what it played past a mark is taken off again. Rounds count lane by lane,
    not step by step, so even the first hundred come from shoes that are dealt to their reshuffle point.
    """
    shoes = new_shoes(seed, chunk)
    played = Tally()
    totals = []
    for mark in marks:
        if played.rounds < mark:
            play_until(shoes, tables.game, tables.transitions, mark)
            played = Tally(*shoes["sums"].tolist())
            nets, bets = latest_rounds(shoes, tables)
        kept = len(nets) - (played.rounds - mark)
        totals.append(Tally(*(shoes["sums"] - _sums(nets[kept:], bets[kept:])).tolist()))
    return totals


def latest_rounds(shoes: Record, tables: Tables) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The net and the opening bet of each round in the latest batch, lane by lane."""
    steps = slice(1, shoes["steps"] + 1)
    states = shoes["states"][steps].T.ravel()
    ends = np.flatnonzero(states < PARKED)
    counting = tables.game["bands"] > 1
    bets = shoes["bets"][steps].T.ravel()[ends].astype(np.int64) if counting else np.ones_like(ends)
    return (states[ends].astype(np.int64) - EVEN) * bets, bets


def _sums(nets: NDArray[np.int64], bets: NDArray[np.int64]) -> list[int]:
    outcomes = [np.count_nonzero(outcome) for outcome in (nets > 0, nets < 0, nets == 0)]
    return [*outcomes, nets.sum(), nets @ nets, bets.sum()]
