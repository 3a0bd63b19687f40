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
VALUES = 10  # here a card is a number from 0 for an ace to 9 for a ten
CACHE_LINE = 64

MOST_STEPS = 1024  # sixteen decks, and the longest possible round after them
MOST_BANDS = 42
MOST_DEALERS = 64
MOST_BOOKS = 256
MOST_CLAIMS = 32
MOST_ENDINGS = 32
MOST_SPLIT_STEPS = 2048
MOST_SPLIT_ENDS = 128

# A state below PARKED says that a round has just ended, with a net of `state - EVEN` tenths of the bet.
EVEN = 128
PARKED = 256
# A state with one of these bits is a detour, and its other bits say which.
SPLIT_STEP = 1 << 15
SPLIT_END = 1 << 14

# An entry in a split's books is the card that was split, or one of these for a finished hand.
DEAD_HAND, LIVE_HAND = VALUES, VALUES + 1

GAME = np.dtype(
    [
        ("full_shoe", np.int16, VALUES),  # how many cards there are up to each value
        ("reshuffle_point", np.int16),
        # States are sorted so that a comparison tells which kind one is.
        ("first_face_up", np.uint16),  # below it, the count leaves out the card being drawn
        ("first_all_seen", np.uint16),  # below it, the count leaves out some card
        ("states", np.uint16),
        # A band is a true count less the lowest that matters. A strategy that does not count has one band.
        ("bands", np.int16),
        ("lowest_count", np.int16),
        ("tags", np.int16, VALUES),
        ("units", np.int16, MOST_BANDS),
        # Splits.
        ("split_steps", [("dealer", np.uint8), ("entry", np.uint8), ("claim", np.uint8)], MOST_SPLIT_STEPS),
        ("split_ends", [("ending", np.uint8), ("insurance", np.int8)], MOST_SPLIT_ENDS),
        ("books_after", np.uint8, (MOST_BOOKS, LIVE_HAND + 1)),
        ("resume", np.uint16, (MOST_DEALERS, MOST_BOOKS)),
        ("claims", np.int8, (MOST_CLAIMS, MOST_ENDINGS)),  # claim 0 wins nothing
    ],
    align=True,
)

SHOES = np.dtype(
    [
        # Dealing.
        ("generators", np.uint64, (3, GENERATORS)),
        ("bits", np.uint64, GENERATORS),
        ("shoe", np.int16, (VALUES, LANES)),  # like `full_shoe`, so the last row is the number of cards left
        ("place", np.int16, LANES),  # of the next card, in a shoe sorted by value
        ("card", np.int16, LANES),
        ("spent", np.int16, LANES),  # whether the shoe has reached its reshuffle point
        ("refill", np.int16, LANES),
        # Playing.
        ("state", np.uint16, LANES),
        ("transition", np.uint32, LANES),  # where in the table the next state is
        ("at_detour", np.uint8, LANES),  # a list of lanes
        ("books", np.uint8, LANES),
        ("claims", np.uint64, LANES),  # a byte for each step of a split: at most three splits and four hands
        # Counting.
        ("tag", np.int16, LANES),
        ("unseen_tag", np.int16, LANES),
        ("running", np.int16, LANES),
        ("band", np.int16, LANES),
        ("bet", np.int16, LANES),
        # The history of the latest batch: each step's card, and the state and bet after it.
        ("cards", np.uint8, (MOST_STEPS, LANES)),
        ("states", np.uint16, (MOST_STEPS, LANES)),
        ("bets", np.uint8, (MOST_STEPS, LANES)),
        ("steps", np.int64),
        ("rolls", np.uint64),  # the generators' shared counter
        # The sums of every batch so far.
        *((name, np.int64) for name in ("rounds", "wins", "losses", "net", "squares", "units")),
    ],
    align=True,
)


def blank(layout: np.dtype[np.void]) -> Record:
    """A record of zeros that starts on a cache line, so that no vector straddles two."""
    memory = np.zeros(layout.itemsize + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + layout.itemsize].view(layout)[0]
