"""One seeded batch of trips, which any thread can play."""

import numpy as np
from numpy import int64, uint16, uint64
from numpy.typing import NDArray

from engine.chips import CHIP
from engine.odds.compiled import compiled
from engine.simulation.betting import Betting
from engine.simulation.layout import Record
from engine.simulation.single_shoe import Player, chunk_key, play_shoe, random_at


def trips_chunk(
    player: Player, bankroll: int, betting: Betting, max_bet: int, marks: list[int], seed: int, chunk: int, trips: int
) -> tuple[NDArray[int64], float]:
    """Each trip's bankroll, in tenths, after each of some rising round counts, and all the squared nets' sum."""
    paths = np.empty((trips, len(marks)), int64)
    key = chunk_key(seed, chunk)
    squares = _play_trips(*player.copy(), key, bankroll * CHIP, *betting, max_bet, np.array(marks, int64), paths)
    return paths, squares


@compiled
def _play_trips(
    shoe: Record,
    game: Record,
    transitions: NDArray[uint16],
    key: uint64,
    bankroll: int,
    doubles_after: int,
    longest_streak: int,
    max_bet: int,
    marks: NDArray[int64],
    paths: NDArray[int64],
) -> float:
    squares = 0.0
    for trip in range(len(paths)):
        trip_key, money, next_bet = random_at(key, trip), bankroll, 1
        done = streak = shoes = round = played = 0
        for mark in range(len(marks)):
            while done < marks[mark] and money >= CHIP:
                if round == played:
                    played = play_shoe(shoe, game, transitions, random_at(trip_key, shoes), marks[-1] - done)
                    shoes, round = shoes + 1, 0
                net = shoe.nets[round]
                bet = min(next_bet if doubles_after else shoe.bets[round], max_bet, money // CHIP)
                money, done, round = money + net * bet, done + 1, round + 1
                squares += float(net * bet) ** 2
                if doubles_after and net:
                    doubles = net * doubles_after > 0 and streak + 1 != longest_streak
                    next_bet, streak = (2 * bet, streak + 1) if doubles else (1, 0)
            paths[trip, mark] = money
    return squares
