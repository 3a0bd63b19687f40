"""The memory that the kernel works on.

Both blocks are records of fixed size, so the compiler knows every address and can see that no two rows overlap.
numba's cache watches only kernel.py: after changing a constant here, touch that file.
"""

from typing import Any, TypeAlias

import numpy as np

# numba reads a record's fields as attributes, which no type checker can follow.
Record: TypeAlias = Any

LANES = 256  # shoes dealt side by side: enough to fill any vector unit, few enough for the first-level cache
GENERATORS = LANES // 2  # each gives 64 bits, which is two draws
VALUES = 10
ENDINGS = 32
MOST_STEPS = 1024  # sixteen decks, and the longest possible round after them
MOST_COUNTS = 42
MOST_HANDS = 4
MOST_DEALERS = 64
MOST_CLAIMS = 64
MOST_DETOURS = 2048
CACHE_LINE = 64

# A state below PARKED says that a round has just ended, with a net of `state - EVEN` tenths of the bet.
EVEN = 128
PARKED = 256

SPLIT, SPLIT_HAND_OVER, SPLIT_ROUND_OVER = range(3)

GAME = np.dtype(
    [
        # The shoe. Cards are numbered from 0 for an ace, and `full_shoe` counts those up to each number.
        ("full_shoe", np.int16, VALUES),
        ("reshuffle_point", np.int16),
        # States are sorted so that a comparison tells which kind one is.
        ("states", np.int32),
        ("first_face_up", np.uint16),  # below it, the next card is decided on unseen
        ("first_all_seen", np.uint16),  # below it, some card is unseen
        ("first_detour", np.uint16),
        # Counting. A band is a true count less the lowest that matters, and a flat strategy has one band.
        ("bands", np.int16),
        ("lowest_count", np.int16),
        ("tags", np.int16, VALUES),
        ("units", np.int16, MOST_COUNTS),
        # Splits.
        ("detours", np.int16, (MOST_DETOURS, 3)),
        ("split_hands", np.uint16, (MOST_DEALERS, VALUES, MOST_HANDS)),
        ("dealer_turns", np.uint16, (MOST_DEALERS, 2)),
        ("claims", np.int8, (MOST_CLAIMS, ENDINGS)),
        ("needs_dealer", np.uint8, MOST_CLAIMS),
    ],
    align=True,
)

SHOES = np.dtype(
    [
        ("generators", np.uint64, (3, GENERATORS)),
        ("bits", np.uint64, GENERATORS),
        ("state", np.uint16, LANES),
        ("card", np.int16, LANES),
        ("tag", np.int16, LANES),
        ("shoe", np.int16, (VALUES, LANES)),  # like `full_shoe`, so the last row is the number of cards left
        ("place", np.int16, LANES),  # of the next card, in a shoe sorted by value
        ("entry", np.uint32, LANES),  # of the next state, in the transition table
        ("spent", np.int16, LANES),  # whether the shoe has reached its reshuffle point
        ("refill", np.int16, LANES),
        ("running", np.int16, LANES),
        ("unseen_tag", np.int16, LANES),
        ("band", np.int16, LANES),
        ("bet", np.int16, LANES),
        # The books of a split.
        ("pair", np.uint8, LANES),
        ("splits", np.uint8, LANES),
        ("finished", np.uint8, LANES),
        ("needs_dealer", np.uint8, LANES),
        ("claim", np.int8, (LANES, ENDINGS)),
        # The history of the latest batch: row n holds the nth card, and the state and bet after it.
        ("cards", np.uint8, (MOST_STEPS, LANES)),
        ("states", np.uint16, (MOST_STEPS, LANES)),
        ("bets", np.uint8, (MOST_STEPS, LANES)),
        ("steps", np.int64),
        ("rolls", np.uint64),
        ("sums", np.int64, 6),  # of every batch so far, in the order of a Tally's fields
    ],
    align=True,
)


def blank(layout: np.dtype[np.void]) -> Record:
    """A record of zeros that starts on a cache line, so that no vector straddles two."""
    memory = np.zeros(layout.itemsize + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + layout.itemsize].view(layout)[0]
