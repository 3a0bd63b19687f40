"""The simulation kernel: 256 shoes dealt in lockstep, one card to each at every step.

It is fast because nothing is shuffled and almost nothing branches. A shoe is ten cumulative counts, a round is
a walk through a transition table, and each loop below does one thing to every lane, in narrow integers that
the compiler turns into vector instructions. numba widens all arithmetic to 64 bits, hence the casts back.
Loops that look as if they could be merged are apart because the compiler then gives up on vectors.
"""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy import float32, floor, int16, int32, uint8, uint16, uint32, uint64
from numpy.typing import NDArray

from engine.simulation.layout import (
    EVEN,
    GENERATORS,
    LANES,
    MOST_STEPS,
    PARKED,
    SPLIT_END,
    SPLIT_STEP,
    VALUES,
    Record,
)

Function = TypeVar("Function", bound=Callable[..., object])
Sums = tuple[int, int, int, int, int, int]  # the fields of a Tally

LEFT = VALUES - 1  # the row of a shoe that counts all its cards
DECK = 52
EACH_OF_FOUR = 0x0001_0001_0001_0001
LONGEST_SPLIT = 7
# Lanes reshuffle and go on until this step, or short shoes would spend most steps waiting for the slowest lane.
FEWEST_STEPS = 200


def _entry(function: Function) -> Function:
    return cast(Function, njit(nogil=True, cache=True, error_model="numpy", no_cfunc_wrapper=True)(function))


def _part(function: Function) -> Function:
    """Compiled for the kernel alone: wrappers for Python would add to the time of the first run."""
    return cast(Function, njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))


@_entry
def play_until(shoes: Record, game: Record, transitions: NDArray[uint16], rounds: int) -> Sums:
    """The sums of the first `rounds` rounds. Called again with a larger number, it carries on."""
    counting = game.bands > 1
    while shoes.rounds < rounds:
        _start_batch(shoes, game)
        playing = True
        while playing and shoes.steps < MOST_STEPS:
            _pick_places(shoes)
            _draw(shoes)
            if counting:
                _count(shoes, game)
                _bet(shoes, game)
            _advance(shoes, transitions)
            _step_splits(shoes, game)
            _end_splits(shoes, game)
            _record(shoes)
            if shoes.steps >= game.full_shoe[LEFT] - game.reshuffle_point:
                playing = _reshuffle(shoes, game)
        _add_up(shoes, counting)
    return _sums_of_first(shoes, rounds, counting)


@_part
def _start_batch(shoes: Record, game: Record) -> None:
    shoes.steps = 0
    for lane in range(LANES):
        shoes.state[lane] = EVEN
        shoes.spent[lane] = False
        shoes.refill[lane] = True
    _refill(shoes, game)


@_part
def _pick_places(shoes: Record) -> None:
    """A uniform place in every shoe: SFC64's bits, scaled by Lemire's multiply and made exact by his rejection."""
    halves = shoes.bits.view(uint16)
    while True:
        shoes.rolls += uint64(1)
        rolls = shoes.rolls
        for stream in range(GENERATORS):
            a, b, c = shoes.generators[0, stream], shoes.generators[1, stream], shoes.generators[2, stream]
            bits = a + b + rolls
            shoes.generators[0, stream] = b ^ (b >> uint64(11))
            shoes.generators[1, stream] = c + (c << uint64(3))
            shoes.generators[2, stream] = ((c << uint64(24)) | (c >> uint64(40))) + bits
            shoes.bits[stream] = bits
        least = uint16(0xFFFF)
        for lane in range(LANES):
            left = uint32(uint16(shoes.shoe[LEFT, lane]))
            high, low = uint32(halves[lane] * left), uint32(halves[LANES + lane] * left)
            carried = uint16(low >> 16)
            middle = uint16(uint16(high) + carried)
            shoes.place[lane] = uint16(high >> 16) + (middle < carried)
            least = min(least, middle)
        if least > 0 or not _any_unfair(shoes, halves):
            return


@_part
def _any_unfair(shoes: Record, halves: NDArray[uint16]) -> bool:
    for lane in range(LANES):
        left = shoes.shoe[LEFT, lane]
        remainder = (halves[lane] * 2**16 + halves[LANES + lane]) * left % 2**32
        if remainder < left and remainder < 2**32 % left:
            return True
    return False


@_part
def _draw(shoes: Record) -> None:
    """Take the card at each place. Its number is how many of the cumulative counts lie at or below that place."""
    for lane in range(LANES):
        place = shoes.place[lane]
        card = int16(VALUES)
        for value in range(VALUES):
            taken = int16(place < shoes.shoe[value, lane])
            shoes.shoe[value, lane] -= taken
            card = int16(card - taken)
        shoes.card[lane] = card
    for lane in range(LANES):
        shoes.transition[lane] = shoes.state[lane] * VALUES + uint16(shoes.card[lane])


@_part
def _count(shoes: Record, game: Record) -> None:
    """Find each lane's band, and move its transition to that band's table.

    A peeked hole card is left out until the round ends. So is a round's first card for one step,
    which makes the count at that step the one to bet by.
    """
    for value in range(VALUES):
        tag = game.tags[value]
        for lane in range(LANES):
            shoes.tag[lane] = tag if shoes.card[lane] == value else shoes.tag[lane]
    first_face_up, first_all_seen = game.first_face_up, game.first_all_seen
    lowest, last_band, stride = game.lowest_count, int16(game.bands - 1), uint32(game.states * VALUES)
    for lane in range(LANES):
        state, tag = shoes.state[lane], shoes.tag[lane]
        shoes.running[lane] += tag
        shoes.unseen_tag[lane] = tag if state < first_face_up else shoes.unseen_tag[lane]
        hidden = state < first_all_seen
        running = int16(shoes.running[lane] - hidden * shoes.unseen_tag[lane])
        unseen = max(int16(shoes.shoe[LEFT, lane] + hidden), int16(1))
        count = int32(floor(float32(running) * float32(DECK) / float32(unseen)))
        shoes.band[lane] = min(max(int32(count - lowest), int32(0)), int32(last_band))
    for lane in range(LANES):
        shoes.transition[lane] += uint32(shoes.band[lane] * stride)


@_part
def _bet(shoes: Record, game: Record) -> None:
    """Set the bet of every round that has just begun. A pass for each step of the ramp beats a look-up."""
    for band in range(game.bands):
        units = game.units[band]
        if band == 0 or units != game.units[band - 1]:
            for lane in range(LANES):
                betting = (shoes.state[lane] < PARKED) & (shoes.band[lane] >= int16(band))
                shoes.bet[lane] = units if betting else shoes.bet[lane]
    step = shoes.steps
    for lane in range(LANES):
        shoes.bets[step, lane] = shoes.bet[lane]


@_part
def _advance(shoes: Record, transitions: NDArray[uint16]) -> None:
    for lane in range(LANES):
        shoes.state[lane] = transitions[shoes.transition[lane]]


@_part
def _find_detours(shoes: Record, kind: uint16) -> int:
    """List the few lanes whose state has this bit, and count them. Testing lane by lane costs twice as much."""
    fours, bits = shoes.state.view(uint64), uint64(kind * EACH_OF_FOUR)
    marked = uint64(0)
    for four in range(LANES // 4):
        marked |= uint64(fours[four] & bits != 0) << uint64(four)
    found = 0
    while marked:
        four = trailing_zeros(marked)
        marked &= marked - uint64(1)
        lanes = fours[four] & bits
        while lanes:
            shoes.at_detour[found] = uint64(4) * four + trailing_zeros(lanes) // uint64(16)
            lanes &= lanes - uint64(1)
            found += 1
    return found


@_part
def _step_splits(shoes: Record, game: Record) -> None:
    """Enter each split and each finished split hand in its lane's books, which say where play resumes."""
    for found in range(_find_detours(shoes, uint16(SPLIT_STEP))):
        lane = shoes.at_detour[found]
        split = game.split_steps[uint16(shoes.state[lane] - SPLIT_STEP)]
        books = game.books_after[shoes.books[lane], split.entry]
        shoes.books[lane] = books
        shoes.claims[lane] = shoes.claims[lane] << uint64(8) | split.claim
        shoes.state[lane] = game.resume[split.dealer, books]


@_part
def _end_splits(shoes: Record, game: Record) -> None:
    """Settle every hand of a split against the dealer's ending, and clear the books."""
    for found in range(_find_detours(shoes, uint16(SPLIT_END))):
        lane = shoes.at_detour[found]
        end = game.split_ends[uint16(shoes.state[lane] - SPLIT_END)]
        net = end.insurance
        for byte in range(LONGEST_SPLIT):
            net += game.claims[uint8(shoes.claims[lane] >> uint64(8 * byte)), end.ending]
        shoes.books[lane] = shoes.claims[lane] = 0
        shoes.state[lane] = EVEN + net


@_part
def _record(shoes: Record) -> None:
    step = shoes.steps
    for lane in range(LANES):
        shoes.cards[step, lane] = shoes.card[lane]
    for lane in range(LANES):
        shoes.states[step, lane] = shoes.state[lane]
    shoes.steps += 1


@_part
def _reshuffle(shoes: Record, game: Record) -> bool:
    """Refill or park the lanes that are between rounds on a spent shoe, and say whether any is still playing.

    A shoe that runs dry in mid-round is refilled too, but stays spent.
    """
    point, parking = game.reshuffle_point, shoes.steps >= FEWEST_STEPS
    playing = int16(0)
    for lane in range(LANES):
        left, state = shoes.shoe[LEFT, lane], shoes.state[lane]
        spent = (shoes.spent[lane] != 0) | (left <= point)
        done = spent & (state < PARKED)
        shoes.spent[lane] = spent & (not done)
        shoes.refill[lane] = done | (left == 0)
        shoes.state[lane] = uint16(PARKED) if done & parking else state
        playing = int16(playing | (shoes.state[lane] != PARKED))
    _refill(shoes, game)
    return bool(playing)


@_part
def _refill(shoes: Record, game: Record) -> None:
    for value in range(VALUES):
        full = game.full_shoe[value]
        for lane in range(LANES):
            shoes.shoe[value, lane] = full if shoes.refill[lane] else shoes.shoe[value, lane]
    for lane in range(LANES):
        shoes.running[lane] = int16(0) if shoes.refill[lane] else shoes.running[lane]


@_part
def _add_up(shoes: Record, counting: bool) -> None:
    """Add the batch's history to the sums. It holds under 2**16 rounds, each within 90 tenths of a bet of 100."""
    states, bets = shoes.states.reshape(MOST_STEPS * LANES), shoes.bets.reshape(MOST_STEPS * LANES)
    rounds = wins = losses = uint16(0)
    net = squares = int32(0)
    for place in range(shoes.steps * LANES):
        over = states[place] < PARKED
        won = int16(states[place] - EVEN) if over else int16(0)
        rounds, wins, losses = uint16(rounds + over), uint16(wins + (won > 0)), uint16(losses + (won < 0))
        net, squares = int32(net + won), int32(squares + won * won)
    shoes.rounds += rounds
    shoes.wins += wins
    shoes.losses += losses
    if not counting:
        shoes.net += net
        shoes.squares += squares
        shoes.units += rounds
        return
    net = units = int32(0)
    big_squares = 0
    for place in range(shoes.steps * LANES):
        bet = int16(bets[place]) if states[place] < PARKED else int16(0)
        won = int16((states[place] - EVEN) * bet)
        net, units, big_squares = int32(net + won), int32(units + bet), big_squares + uint32(won * won)
    shoes.net += net
    shoes.squares += big_squares
    shoes.units += units


@_part
def _sums_of_first(shoes: Record, rounds: int, counting: bool) -> Sums:
    """The sums without the last batch's extra rounds.

    Rounds count lane by lane, not step by step, so even the first hundred come from shoes dealt to the end.
    """
    wins, losses, net, squares, units = shoes.wins, shoes.losses, shoes.net, shoes.squares, shoes.units
    extra = shoes.rounds - rounds
    for lane in range(LANES - 1, -1, -1):
        for step in range(shoes.steps - 1, -1, -1):
            if extra == 0:
                break
            over = shoes.states[step, lane] < PARKED
            bet = over * (shoes.bets[step, lane] if counting else 1)
            won = (shoes.states[step, lane] - EVEN) * bet
            extra, wins, losses = extra - over, wins - (won > 0), losses - (won < 0)
            net, squares, units = net - won, squares - won * won, units - bet
    return wins, losses, rounds - wins - losses, net, squares, units
