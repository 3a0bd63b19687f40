"""A strategy as somebody gave it, and the short label that it goes by."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.rules import Rules
from engine.strategy.model import Strategy
from engine.strategy.sources import read_with_warnings
from engine.strategy.text import write_strategy

LONGEST_LABEL = 40


class Source(NamedTuple):
    """What someone gave as a strategy: what they typed, or a file's text and name."""

    text: str
    file: str | None = None


@dataclass(frozen=True, slots=True)
class Found:
    strategy: Strategy
    label: str
    saved: bool = False
    warnings: tuple[str, ...] = ()


def read_unsaved(source: Source, rules: Rules) -> Found:
    """A built-in's name, strategy text or a chart."""
    strategy, warnings = read_with_warnings(source.text, rules)
    written = strategy.then if strategy == Strategy(then=strategy.then) else write_strategy(strategy, "; ")
    fits = written is not None and len(written) <= LONGEST_LABEL
    label = source.file or (written if fits else None) or "own rules"
    return Found(strategy, label[:LONGEST_LABEL], warnings=warnings)
