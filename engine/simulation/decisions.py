"""What a strategy does at every true count that it can tell apart."""

from dataclasses import replace

from engine.moves import Move
from engine.rules import Spot
from engine.strategy.model import PlayRule, Strategy


class Decisions:
    """Each answer has one entry for each of `counts`, whose ends stand for every count beyond them."""

    def __init__(self, strategy: Strategy) -> None:
        thresholds = strategy.thresholds
        self.counts = range(min(thresholds) - 1, max(thresholds) + 1) if thresholds else range(1)
        self.units = tuple(map(strategy.units, self.counts))
        self.insures = tuple(map(strategy.insures, self.counts))
        self._strategy = strategy
        self._moves: dict[tuple[Spot, int, tuple[Move, ...]], tuple[Move, ...]] = {}

    def moves(self, spot: Spot, upcard: int, legal: tuple[Move, ...]) -> tuple[Move, ...]:
        asked = spot, upcard, legal
        if asked not in self._moves:
            short = replace(self._strategy, plays=self._deciding(spot, upcard, legal))
            self._moves[asked] = tuple([short.choose(spot, upcard, legal, count) for count in self.counts])
        return self._moves[asked]

    def _deciding(self, spot: Spot, upcard: int, legal: tuple[Move, ...]) -> tuple[PlayRule, ...]:
        """The rules that come first at some count, which spares asking all 500 at each of 42 counts."""
        deciding = []
        undecided = list(self.counts)
        for rule in self._strategy.plays:
            # A condition is one-sided, so if it holds at any of these counts it holds at one of their ends.
            if rule.move in legal and (
                rule.matches(spot, upcard, undecided[0]) or rule.matches(spot, upcard, undecided[-1])
            ):
                deciding.append(rule)
                undecided = [count for count in undecided if not rule.matches(spot, upcard, count)]
                if not undecided:
                    break
        return tuple(deciding)
