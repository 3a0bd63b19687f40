"""What the rounds that began at one count came to."""

from dataclasses import dataclass
from math import sqrt


@dataclass(frozen=True, slots=True)
class AtCount:
    """The sums are for a bet of 1, in bets. A strategy plays all the rounds at a count, or sits them all out."""

    count: int
    rounds: int
    total: float
    squares: float
    sat_out: bool = False

    @property
    def ev(self) -> float | None:
        return None if self.sat_out else self.total / self.rounds

    @property
    def ev_se(self) -> float | None:
        """None unless two rounds or more were played."""
        if self.sat_out or self.rounds < 2:
            return None
        return sqrt(max(self.squares - self.total**2 / self.rounds, 0) / (self.rounds - 1) / self.rounds)
