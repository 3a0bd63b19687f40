"""A stretch of a run at a table where other seats play first."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.rules import Rules
from engine.simulation.automaton import Stage
from engine.simulation.by_count import tally_of
from engine.simulation.chunk import Stretch, outcomes_in
from engine.simulation.layout import BINS, CARDS, EVEN, LOWEST_BIN, Record
from engine.simulation.seats_kernel import play_seats
from engine.simulation.seats_layout import A_CARD, BOOKS, DEALER_CARD, HOLE_CARD, NOTHING, SEAT, SHOE, SeatTables
from engine.simulation.tables import tables_with_stages
from engine.strategy.builtins import built_in
from engine.strategy.model import Strategy

_WAITS = {
    **dict.fromkeys((Stage.SECOND_CARD, Stage.HIT, Stage.DOUBLE), A_CARD),
    **dict.fromkeys((Stage.SPLIT, Stage.SPLIT_HAND_OVER), BOOKS),
    Stage.HOLE_CARD: HOLE_CARD,
    Stage.DEALER_HITS: DEALER_CARD,
}


def tables_for_seats(rules: Rules, strategy: Strategy) -> tuple[SeatTables, SeatTables]:
    """Your tables, and those of the other seats."""
    return _seat_tables(rules, strategy), _seat_tables(rules, built_in("basic", rules))


def seeded_shoe(rules: Rules, others: int, seed: int, chunk: int) -> Record:
    shoe = np.zeros(1, SHOE)[0]
    shoe["others"] = others
    shoe["generator"] = np.random.SeedSequence(seed, spawn_key=(chunk,)).generate_state(4, np.uint64)
    # Tens lie past the last card, since they end a round soonest.
    shoe["cards"] = CARDS - 1
    shoe["cards"][: len(rules.cards)] = np.repeat(range(CARDS), rules.full_shoe)
    return shoe


def play_with_others(
    rules: Rules,
    strategy: Strategy,
    tables: tuple[SeatTables, SeatTables],
    others: int,
    seed: int,
    chunk: int,
    marks: Sequence[int],
) -> Stretch:
    yours, theirs = tables
    shoe, tallies = seeded_shoe(rules, others, seed, chunk), []
    for mark in marks:
        play_seats(shoe, *yours, *theirs, mark)
        outcomes = outcomes_in(shoe["outcomes"])
        tallies.append(tally_of(outcomes, strategy))
    return Stretch(tallies, outcomes)


@lru_cache(maxsize=4)
def _seat_tables(rules: Rules, strategy: Strategy) -> SeatTables:
    (game, transitions), stages = tables_with_stages(rules, strategy, pauses=True)
    seat = np.zeros(1, SEAT)[0]
    seat["game"] = game
    seat["waits"][list(stages)] = [_WAITS.get(stage, NOTHING) for stage in stages.values()]
    seat["plays"] = [strategy.units(LOWEST_BIN + place) > 0 for place in range(BINS)]
    after = transitions.reshape(-1, CARDS)
    seat["openings"] = after[after[after[after[EVEN]]]].transpose(1, 3, 0, 2)
    return SeatTables(seat, transitions)
