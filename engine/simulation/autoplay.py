"""A strategy playing card by card on `step`, on one continuing shoe."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engine.chips import CHIP
from engine.events import Event, Settled, Shuffled
from engine.moves import Deal, Play
from engine.play import step
from engine.strategy.model import Strategy
from engine.table import Table
from engine.view import RoundView, view

PLAYER = 1


@dataclass(frozen=True, slots=True)
class Played:
    """A finished round with a bet of one chip a unit, and whether the shoe was shuffled in it or after it."""

    round: RoundView
    reshuffled: bool


def autoplay(table: Table, strategy: Strategy, rng: Random) -> Iterator[Played]:
    """Rounds without end. A void round is dealt again."""
    while True:
        table, events = play_round(table, strategy, rng)
        reshuffled = any(isinstance(event, Shuffled) for event in events)
        yield from (Played(event.round, reshuffled) for event in events if isinstance(event, Settled))


def play_round(table: Table, strategy: Strategy, rng: Random, unit: int = CHIP) -> tuple[Table, list[Event]]:
    """The table after one whole round, and all that happened in it."""
    full_shoe = table.rules.full_shoe
    count = strategy.count(full_shoe, view(table).unseen) if strategy.tags else 0
    table, events = step(table, Deal({PLAYER: unit * strategy.units(count)}), rng)
    while (seen := view(table)).round:
        seat, upcard = seen.round.seats[0], seen.round.dealer[0].value
        count = strategy.count(full_shoe, seen.unseen) if strategy.tags else 0
        table, more = step(table, Play(PLAYER, strategy.choose(seat.spot(seen.rules), upcard, seat.legal, count)), rng)
        events += more
    return table, events
