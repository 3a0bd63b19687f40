"""One seeded stretch of a run: the kernel's shoes taken one after another, and cut at exact round counts."""

from collections.abc import Sequence

import numpy as np

from engine.simulation.kernel import play_until
from engine.simulation.layout import GENERATORS, SHOES, Record, blank
from engine.simulation.tables import Tables
from engine.simulation.tally import Tally


def new_shoes(seed: int, chunk: int) -> Record:
    shoes = blank(SHOES)
    words = np.random.SeedSequence(seed, spawn_key=(chunk,)).generate_state(3 * GENERATORS, np.uint64)
    shoes["generators"] = words.reshape(3, GENERATORS)
    return shoes


def play_chunk(tables: Tables, seed: int, chunk: int, marks: Sequence[int]) -> list[Tally]:
    """The running total after each of a rising list of round counts."""
    shoes = new_shoes(seed, chunk)
    return [Tally(*play_until(shoes, tables.game, tables.transitions, mark)) for mark in marks]
