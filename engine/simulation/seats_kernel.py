"""The kernel for a table with other seats: one shuffled shoe, dealt in the order that `step` deals it.

Each seat walks its own automaton. It pauses after its second card, so early surrender and insurance are answered
at the count before anyone has drawn, and the first move at the count after the others have.
"""

from numpy import int64, uint16, uint64
from numpy.typing import NDArray

from engine.odds.compiled import compiled_without_allocation, inlined
from engine.simulation.layout import BINS, CARD_BITS, CARDS, EVEN, LOWEST_BIN, SPLIT_END, SPLIT_STEP, Record
from engine.simulation.seats_layout import (
    A_CARD,
    BOOKS,
    DEALER_CARD,
    DRAWS,
    FRACTION_BITS,
    HOLE_CARD,
    LONG_HAND,
    NEEDS_DEALER,
)

# Enough for nearly every round that starts just before the reshuffle point. The rest are shuffled if one needs more.
SPARE_CARDS_A_SEAT = 4
# More than rounding can take from a count, and less than the 1/1664 by which one that is not whole falls short.
ROUNDING = 2 ** (FRACTION_BITS - 12)
ACE_AND_TEN = 1 | 1 << CARDS - 1


@compiled_without_allocation
def play_seats(
    shoe: Record, you: Record, yours: NDArray[uint16], other: Record, theirs: NDArray[uint16], rounds: int
) -> None:
    """Enter rounds in `shoe.outcomes` until it holds this many."""
    size = int64(you.game.full_shoe[CARDS - 1])
    last_start = size - you.game.reshuffle_point - 1
    usually_dealt = min(size, last_start + SPARE_CARDS_A_SEAT * (shoe.others + 2))
    while shoe.rounds < rounds:
        if shoe.dealt > last_start or shoe.shuffled == 0:
            shoe.dealt, shoe.shuffled, shoe.dry_at = 0, 0, -1
            _shuffle_to(shoe, you.game, usually_dealt)
        bin, state, dealt = _play_round(shoe, you, yours, other, theirs)
        # A round that read past the shuffled cards is played again, and is the same up to there.
        if dealt <= shoe.shuffled:
            shoe.outcomes[bin, state] += 1
            shoe.rounds += 1
            shoe.dealt = dealt
        elif shoe.shuffled < size:
            _shuffle_to(shoe, you.game, size)
        elif shoe.dealt > 0:
            _shuffle_discards(shoe, you.game)
        else:
            shoe.shuffled = 0  # every card is on the table, so the round is void


@inlined
def _play_round(
    shoe: Record, you: Record, yours: NDArray[uint16], other: Record, theirs: NDArray[uint16]
) -> tuple[int64, int64, int64]:
    """The bin of the count before the deal, your last state, and how many cards have then left the shoe."""
    first, others, cards = shoe.dealt, shoe.others, shoe.cards
    bin = _bin(shoe, you, first, 0, 0)
    seats = others + you.plays[bin]
    second = first + seats + 1
    upcard, hole, dealt = cards[uint64(second - 1)], cards[uint64(second + seats)], second + seats + 1
    hole_tag = you.game.labels[hole] >> CARD_BITS
    offers_at = dealt
    drawing = int64(EVEN)  # the state of some other seat that needs the dealer to draw
    short_hands, twenty_one = 0, 1 << upcard | 1 << hole == ACE_AND_TEN
    for seat in range(others):
        one, two = cards[uint64(first + seat)], cards[uint64(second + seat)]
        hand = other.short_hands[other.short_rows[upcard, one, two], cards[uint64(dealt)], cards[uint64(dealt + 1)]]
        if hand == LONG_HAND or twenty_one:
            state = int64(other.openings[upcard, hole, one, two])
            state, dealt, _ = _play_hands(shoe, other, theirs, state, dealt, hole, hole_tag, False)
            drawing = state if other.waits[uint64(state)] == DEALER_CARD else drawing
        else:
            dealt, short_hands = dealt + (hand & DRAWS), short_hands | hand
    if short_hands & NEEDS_DEALER:
        drawing = int64(other.dealer_starts[upcard, hole])
    state, claims = int64(EVEN), uint64(0)
    if seats > others:
        state = _after(yours, _after(yours, state, cards[uint64(first + others)]), upcard)
        state = _after(yours, _band(shoe, you, offers_at, hole_tag) + state, cards[uint64(second + others)])
        state = _after(yours, _band(shoe, you, dealt, hole_tag) + state, hole)
        state, dealt, claims = _play_hands(shoe, you, yours, state, dealt, hole, hole_tag, True)
    if you.waits[uint64(state)] == DEALER_CARD:
        state, dealt = _draw_out(shoe, you, yours, state, dealt)
    else:
        drawing, dealt = _draw_out(shoe, other, theirs, drawing, dealt)
    if state & SPLIT_END:
        end = you.game.split_ends[state - SPLIT_END]
        state = int64(EVEN + end.insurance)
        while claims:
            state += you.game.claims[claims & uint64(0xFF), end.ending]
            claims >>= uint64(8)
    return bin, state, dealt


@inlined
def _play_hands(
    shoe: Record,
    seat: Record,
    transitions: NDArray[uint16],
    state: int64,
    dealt: int64,
    hole: int,
    hole_tag: int,
    counting: bool,
) -> tuple[int64, int64, uint64]:
    """Play a seat up to the dealer's draws. The claims have a byte for each step of a split."""
    books, claims = uint64(0), uint64(0)
    while True:
        while seat.waits[uint64(state)] == A_CARD:
            dealt += 1
            band = _band(shoe, seat, dealt, hole_tag) if counting else 0
            state = _after(transitions, band + state, shoe.cards[uint64(dealt - 1)])
        if seat.waits[uint64(state)] != BOOKS:
            break
        split = seat.game.split_steps[state - SPLIT_STEP]
        books = uint64(seat.game.books_after[books, split.entry])
        state = int64(seat.game.resume[split.dealer, books])
        claims = claims << uint64(8) | split.claim
    if seat.waits[uint64(state)] == HOLE_CARD:
        state = _after(transitions, state, hole)
    return state, dealt, claims


@inlined
def _draw_out(
    shoe: Record, seat: Record, transitions: NDArray[uint16], state: int64, dealt: int64
) -> tuple[int64, int64]:
    while seat.waits[uint64(state)] == DEALER_CARD:
        state = _after(transitions, state, shoe.cards[uint64(dealt)])
        dealt += 1
    return state, dealt


@inlined
def _after(transitions: NDArray[uint16], state: int64, card: int) -> int64:
    return int64(transitions[uint64(state * CARDS + card)])


@inlined
def _bin(shoe: Record, seat: Record, dealt: int64, hidden: int, hidden_tag: int) -> int64:
    """The count once this many cards are out, as its distance from the lowest bin."""
    running, unseen = shoe.running[uint64(dealt)] - hidden_tag, seat.game.full_shoe[CARDS - 1] - dealt + hidden
    if dealt <= shoe.dry_at:
        running, unseen = running + shoe.discards_running, unseen - shoe.discards
    count = (running * seat.tag_worth[uint64(max(unseen, 0))] + ROUNDING >> FRACTION_BITS) + seat.game.first_count
    return min(max(int64(count - LOWEST_BIN), int64(0)), int64(BINS - 1))


@inlined
def _band(shoe: Record, seat: Record, dealt: int64, hole_tag: int) -> int64:
    """Where the states for the count start, while the hole card is down."""
    game = seat.game
    band = _bin(shoe, seat, dealt, 1, hole_tag) + LOWEST_BIN - game.lowest_count
    return int64(min(max(band, 0), game.bands - 1) * game.states)


@inlined
def _shuffle_to(shoe: Record, game: Record, end: int64) -> None:
    """Carry on a Fisher-Yates shuffle, with an SFC64 generator and Lemire's method, and count the cards in order."""
    a, b, c, counter = shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3]
    size, place = uint64(game.full_shoe[CARDS - 1]), uint64(shoe.shuffled)
    running = shoe.running[place]
    while place < uint64(end):
        bits = a + b + counter
        a, b, c = b ^ (b >> uint64(11)), c + (c << uint64(3)), (c << uint64(24) | c >> uint64(40)) + bits
        counter += uint64(1)
        left = size - place
        product = (bits >> uint64(32)) * left
        rest = product & uint64(2**32 - 1)
        if rest < left and rest < uint64(2**32) % left:
            continue
        picked = place + (product >> uint64(32))
        card = shoe.cards[picked]
        shoe.cards[picked], shoe.cards[place] = shoe.cards[place], card
        place += uint64(1)
        running += game.labels[card] >> CARD_BITS
        shoe.running[place] = running
    shoe.generator[0], shoe.generator[1], shoe.generator[2], shoe.generator[3] = a, b, c, counter
    shoe.shuffled = end


@inlined
def _shuffle_discards(shoe: Record, game: Record) -> None:
    """The shoe ran dry in mid-round: move that round's cards to the front, and shuffle the discards in behind."""
    size, discards = int64(game.full_shoe[CARDS - 1]), shoe.dealt
    shoe.discards, shoe.discards_running = discards, shoe.running[discards]
    for place in range(size - discards):
        card = shoe.cards[discards + place]
        shoe.cards[discards + place], shoe.cards[place] = shoe.cards[place], card
        shoe.running[place + 1] = shoe.running[place] + (game.labels[card] >> CARD_BITS)
    shoe.dealt = 0
    shoe.dry_at = shoe.shuffled = size - discards
    _shuffle_to(shoe, game, size)
