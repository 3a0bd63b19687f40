"""A finished simulation."""

from dataclasses import dataclass

from engine.rules import Rules
from engine.simulation.autoplay import Played
from engine.simulation.tally import Tally
from engine.strategy.model import Strategy


@dataclass(frozen=True, slots=True)
class Run:
    rules: Rules
    strategy: Strategy
    seed: int
    path: tuple[Tally, ...]  # running totals at round counts spread along a log axis; the last is the whole run
    trace: tuple[Played, ...] = ()

    @property
    def tally(self) -> Tally:
        return self.path[-1]
