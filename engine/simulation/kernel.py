"""The simulation kernel: 256 shoes dealt in lockstep, one card to each at every step.

It is fast because nothing is shuffled and almost nothing branches. A shoe is ten cumulative counts, a round is
a walk through a transition table, and each loop below does one thing to every lane, in narrow integers that
the compiler turns into vector instructions. numba widens all arithmetic to 64 bits, hence the casts back.
"""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit
from numpy import float32, floor, int16, int32, int64, uint16, uint32, uint64
from numpy.typing import NDArray

from engine.simulation.layout import (
    ENDINGS,
    EVEN,
    GENERATORS,
    LANES,
    MOST_STEPS,
    PARKED,
    SPLIT,
    SPLIT_HAND_OVER,
    VALUES,
    Record,
)

Function = TypeVar("Function", bound=Callable[..., object])

LEFT = VALUES - 1  # the row of a shoe that counts all its cards
DECK = 52
# Lanes reshuffle and go on until this step, or short shoes would spend most steps waiting for the slowest lane.
FEWEST_STEPS = 200


def _entry(function: Function) -> Function:
    return cast(Function, njit(nogil=True, cache=True, error_model="numpy", no_cfunc_wrapper=True)(function))


def _part(function: Function) -> Function:
    return cast(Function, njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function))


@_entry
def play_until(shoes: Record, game: Record, transitions: NDArray[uint16], rounds: int) -> None:
    """Play whole batches of shoes until `shoes.sums` covers at least this many rounds."""
    counting = game.bands > 1
    while shoes.sums[0] + shoes.sums[1] + shoes.sums[2] < rounds:
        _start_batch(shoes, game)
        step = int64(0)
        playing = True
        while playing and step < MOST_STEPS - 1:
            step += 1
            _pick_places(shoes)
            _draw(shoes, step)
            if counting:
                _count(shoes, game, step)
                _bet(shoes, game, step)
            _advance(shoes, game, transitions, step)
            if step >= game.full_shoe[LEFT] - game.reshuffle_point:
                playing = _reshuffle(shoes, game, step)
        shoes.steps = step
        if counting:
            _add_up_bets(shoes)
        else:
            _add_up(shoes)


@_part
def _start_batch(shoes: Record, game: Record) -> None:
    for lane in range(LANES):
        shoes.states[0, lane] = shoes.state[lane] = EVEN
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
        if least > 0 or not _any_unfair(shoes):
            return


@_part
def _any_unfair(shoes: Record) -> bool:
    halves = shoes.bits.view(uint16)
    for lane in range(LANES):
        left = shoes.shoe[LEFT, lane]
        if ((int64(halves[lane]) << 16) + halves[LANES + lane]) * left % 2**32 < 2**32 % left:
            return True
    return False


@_part
def _draw(shoes: Record, step: int) -> None:
    """Take the card at each place. Its number is how many of the cumulative counts lie at or below that place."""
    for lane in range(LANES):
        place = shoes.place[lane]
        card = int16(VALUES)
        for value in range(VALUES):
            taken = int16(place < shoes.shoe[value, lane])
            shoes.shoe[value, lane] -= taken
            card = int16(card - taken)
        shoes.card[lane] = card
        shoes.entry[lane] = shoes.state[lane] * VALUES + card
    for lane in range(LANES):
        shoes.cards[step, lane] = shoes.card[lane]


@_part
def _count(shoes: Record, game: Record, step: int) -> None:
    """Find each lane's band, and move its entry to that band's table.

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
        band = min(max(int32(count - lowest), int32(0)), int32(last_band))
        shoes.band[lane] = band
        shoes.entry[lane] += uint32(band * stride)


@_part
def _bet(shoes: Record, game: Record, step: int) -> None:
    """Set the bet of every round that has just begun. A pass for each rise in the ramp beats a look-up."""
    for band in range(game.bands):
        units = game.units[band]
        if band == 0 or units != game.units[band - 1]:
            for lane in range(LANES):
                betting = (shoes.state[lane] < PARKED) & (shoes.band[lane] >= int16(band))
                shoes.bet[lane] = units if betting else shoes.bet[lane]
    for lane in range(LANES):
        shoes.bets[step, lane] = shoes.bet[lane]


@_part
def _advance(shoes: Record, game: Record, transitions: NDArray[uint16], step: int) -> None:
    """Look up every lane's next state. This is the one loop that cannot be vectorised."""
    first_detour = game.first_detour
    for lane in range(LANES):
        state = transitions[shoes.entry[lane]]
        while state >= first_detour:
            state = _take_detour(shoes, game, lane, state - first_detour)
        shoes.state[lane] = state
    for lane in range(LANES):
        shoes.states[step, lane] = shoes.state[lane]


@_part
def _take_detour(shoes: Record, game: Record, lane: int, detour: int) -> uint16:
    """Keep the books of a split, and give the state that the lane goes on from."""
    kind, dealer, detail = game.detours[detour, 0], game.detours[detour, 1], game.detours[detour, 2]
    if kind == SPLIT:
        shoes.pair[lane] = detail
        shoes.splits[lane] += 1
    elif kind == SPLIT_HAND_OVER:
        shoes.finished[lane] += 1
        shoes.needs_dealer[lane] |= game.needs_dealer[detail]
        for ending in range(ENDINGS):
            shoes.claim[lane, ending] += game.claims[detail, ending]
    else:
        net = shoes.claim[lane, dealer] + detail
        shoes.splits[lane] = shoes.finished[lane] = shoes.needs_dealer[lane] = 0
        for ending in range(ENDINGS):
            shoes.claim[lane, ending] = 0
        return uint16(EVEN + net)
    if shoes.finished[lane] > shoes.splits[lane]:
        return uint16(game.dealer_turns[dealer, shoes.needs_dealer[lane]])
    return uint16(game.split_hands[dealer, shoes.pair[lane], shoes.splits[lane]])


@_part
def _reshuffle(shoes: Record, game: Record, step: int) -> bool:
    """Refill or park the lanes that are between rounds on a spent shoe, and say whether any is still playing.

    A shoe that runs dry in mid-round is refilled too, but stays spent.
    """
    point, parking = game.reshuffle_point, step >= FEWEST_STEPS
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
def _add_up(shoes: Record) -> None:
    rounds = wins = losses = net = squares = int32(0)
    for step in range(1, shoes.steps + 1):
        for lane in range(LANES):
            over = shoes.states[step, lane] < PARKED
            won = int16(shoes.states[step, lane] - EVEN) if over else int16(0)
            rounds, wins, losses = int32(rounds + over), int32(wins + (won > 0)), int32(losses + (won < 0))
            net, squares = int32(net + won), int32(squares + won * won)
    for place, amount in enumerate((wins, losses, int32(rounds - wins - losses), net, squares, rounds)):
        shoes.sums[place] += amount


@_part
def _add_up_bets(shoes: Record) -> None:
    for step in range(1, shoes.steps + 1):
        rounds = wins = losses = net = units = int32(0)
        squares = 0
        for lane in range(LANES):
            over = shoes.states[step, lane] < PARKED
            bet = int16(shoes.bets[step, lane] * over)
            won = int16((shoes.states[step, lane] - EVEN) * bet)
            rounds, wins, losses = int32(rounds + over), int32(wins + (won > 0)), int32(losses + (won < 0))
            net, squares, units = int32(net + won), squares + int32(won * won), int32(units + bet)
        shoes.sums[0] += wins
        shoes.sums[1] += losses
        shoes.sums[2] += rounds - wins - losses
        shoes.sums[3] += net
        shoes.sums[4] += squares
        shoes.sums[5] += units
