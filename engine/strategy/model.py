"""A strategy: play rules tried in order, and optionally a count with bets and insurance.

Here, as on a chart, a card is a `face`: 2 to 10, then the ace as 11.
"""

from dataclasses import dataclass
from enum import StrEnum
from math import floor
from typing import NamedTuple

from engine.moves import Move
from engine.rules import Spot
from engine.strategy.counts import COUNTS, Tags
from engine.totals import ACE

ACE_FACE = 11
FACES = range(2, ACE_FACE + 1)
COUNT_LIMIT = 20
RUNNING_LIMIT = 200
HI_LO = COUNTS["hi-lo"]


def face_of(value: int) -> int:
    return ACE_FACE if value == ACE else value


def value_of(face: int) -> int:
    return ACE if face == ACE_FACE else face


def face_name(face: int) -> str:
    return "A" if face == ACE_FACE else str(face)


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


class Span(NamedTuple):
    """A range that includes both its ends."""

    low: int
    high: int

    def holds(self, number: int) -> bool:
        return self.low <= number <= self.high


EVERY_FACE = Span(2, ACE_FACE)


class Condition(NamedTuple):
    """`count >= threshold`, or `count < threshold`."""

    threshold: int
    below: bool = False

    def holds(self, count: int) -> bool:
        return (count < self.threshold) == self.below


@dataclass(frozen=True, slots=True)
class PlayRule:
    """One rectangle on a chart. Without a kind it covers hard and soft totals; a pair's totals are faces."""

    move: Move
    kind: Kind | None
    totals: Span
    upcards: Span = EVERY_FACE
    condition: Condition | None = None

    def matches(self, spot: Spot, upcard: int, count: int) -> bool:
        if not self.upcards.holds(face_of(upcard)) or (self.condition and not self.condition.holds(count)):
            return False
        if self.kind is Kind.PAIR:
            return self.totals.holds(face_of(spot.pair))
        return self.totals.holds(spot.total.points) and self.kind is not (Kind.HARD if spot.total.soft else Kind.SOFT)


class BetRule(NamedTuple):
    units: int
    condition: Condition | None = None

    def holds(self, count: int) -> bool:
        return self.condition is None or self.condition.holds(count)


@dataclass(frozen=True, slots=True)
class Strategy:
    """`then` names a built-in to borrow from; `builtins.resolve` writes that out, and only then can it be played."""

    plays: tuple[PlayRule, ...] = ()
    tags: Tags | None = None  # whole or halves, for A, 2 … 10
    bets: tuple[BetRule, ...] = ()
    insure: Condition | None = None
    then: str | None = None
    sit_out: Condition | None = None
    running: bool = False  # whether the count is left undivided
    start: int | None = None  # of a running count; None is KO's own, which depends on the decks

    @property
    def size(self) -> int:
        return len(self.plays)

    @property
    def thresholds(self) -> list[int]:
        """The count in each of its conditions."""
        conditions = [self.insure, self.sit_out, *(bet.condition for bet in self.bets)]
        conditions += [rule.condition for rule in self.plays]
        return [condition.threshold for condition in conditions if condition]

    @property
    def counts(self) -> bool:
        """Whether it is more than a chart played for one unit: the count changes something, or it bets more."""
        return bool(self.thresholds) or self.units(0) != 1

    def choose(self, spot: Spot, upcard: int, legal: tuple[Move, ...], count: int = 0) -> Move:
        """The first rule that matches and is legal. Failing that the hand hits, or stands if it may not."""
        if Move.INSURE in legal or Move.DECLINE in legal:
            return Move.INSURE if self.insures(count) and Move.INSURE in legal else Move.DECLINE
        if Move.PLAY_ON in legal:
            wanted = any(rule.move in legal and rule.matches(spot, upcard, count) for rule in self.plays)
            return Move.SURRENDER if wanted else Move.PLAY_ON
        for rule in self.plays:
            if rule.move in legal and rule.matches(spot, upcard, count):
                return rule.move
        return Move.HIT if Move.HIT in legal else Move.STAND

    def insures(self, count: int) -> bool:
        return self.insure is not None and self.insure.holds(count)

    def units(self, count: int) -> int:
        """The opening bet, which is 0 for a round that is sat out."""
        if self.sit_out and self.sit_out.holds(count):
            return 0
        return next((bet.units for bet in self.bets if bet.holds(count)), 1)

    def first_count(self, full_shoe: tuple[int, ...]) -> int:
        """The count after a shuffle."""
        if self.running and self.start is None:
            # The most cards of one rank are 4 × decks.
            return 4 - max(full_shoe[:-1])
        return self.start or 0

    def count(self, full_shoe: tuple[int, ...], unseen: tuple[int, ...]) -> int:
        """The running count, or the true count of running count × 52 / unseen cards. Either is rounded down."""
        if self.tags is None or not any(unseen):
            return 0
        running = sum(tag * (full - left) for tag, full, left in zip(self.tags, full_shoe, unseen, strict=True))
        if self.running:
            return self.first_count(full_shoe) + floor(running)
        return int(running * 52 // sum(unseen))
