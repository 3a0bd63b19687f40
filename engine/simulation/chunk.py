"""One seeded stretch of a run, which any thread can play."""

from collections.abc import Sequence

import numpy as np

from engine.simulation.kernel import play_until
from engine.simulation.layout import Lanes, Tables, blank_lanes
from engine.simulation.tally import Tally


def seeded_lanes(seed: int, chunk: int) -> Lanes:
    lanes = blank_lanes()
    generators = lanes.shoes["generators"]
    generators.flat = np.random.SeedSequence(seed, spawn_key=(chunk,)).generate_state(generators.size, np.uint64)
    return lanes


def play_chunk(tables: Tables, seed: int, chunk: int, marks: Sequence[int]) -> list[Tally]:
    """The running total after each of a rising list of round counts."""
    lanes = seeded_lanes(seed, chunk)
    return [Tally(*play_until(*lanes, *tables, mark)) for mark in marks]
