"""Setting a challenge's task, and reading an entry for it."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import NamedTuple

from bot.casino.amounts import read_percentage
from bot.casino.coach.verdicts import basic_ev
from bot.casino.lab.experiment import LARGEST_SEED, new_seed
from bot.store.challenges import Forecast, Golf
from engine.refusal import Refusal
from engine.rule_text import read_rules
from engine.rules import Rules
from engine.strategy.builtins import ordinary, resolve
from engine.strategy.model import Strategy
from engine.strategy.sources import read_source
from engine.strategy.text import write_strategy

DEFAULT_MAX_RULES = 6
LEAST_GAIN = 0.02  # from solving a random twist, over playing the ordinary chart
SAMPLE_SIZES = (100, 1000)
FORECAST_STRATEGIES = ("stand 13+", "stand 14+", "stand 15+", "stand 16+", "stand 17+", "stand 18+", "never-bust")

_MAIN_TWISTS = (
    *(f"dealer_stands={points}" for points in (15, 16, 18)),
    *(f"without={ranks}" for ranks in ("JQK", "QK", "TJQK", "2345", "234", "456", "3456", "789", "89K", "9JQK", "AQK")),
    "ace=11",
)
_SIDE_TWISTS = ("", "ties=dealer", "dealer22=push", "dealer_stands=16", "dealer_stands=18")


class Taken(NamedTuple):
    """The rules of a server's other challenges."""

    open: list[Rules]
    past: list[Rules]


def golf(rules: Rules | None, max_rules: int, taken: Taken, rng: Random) -> Golf:
    from engine.odds.analyzer import strategy_ev

    if rules:
        return Golf(rules, chosen=True, max_rules=max_rules)
    puzzles = (it for it in _twisted(taken, rng) if basic_ev(it) - strategy_ev(it, ordinary()) >= LEAST_GAIN)
    return Golf(next(puzzles), chosen=False, max_rules=max_rules)


def forecast(rules: Rules | None, taken: Taken, rng: Random) -> Forecast:
    from engine.simulation.runs import simulate

    played = rules or next(_twisted(taken, rng))
    strategy = resolve(read_source(rng.choice(FORECAST_STRATEGIES), played), played)
    # The samples have seeds of their own, so that they say nothing about the sealed one.
    samples = tuple(simulate(played, strategy, size, new_seed()).tally for size in SAMPLE_SIZES)
    return Forecast(played, bool(rules), write_strategy(strategy, "; "), samples, rng.randint(0, LARGEST_SEED))


def seed_hash(task: Forecast) -> str:
    return sha256(str(task.seed).encode()).hexdigest()


def golf_entry(task: Golf, strategy: Strategy) -> tuple[str, int]:
    """The text and size under which a written-out strategy is entered."""
    if strategy.counts:
        raise Refusal("Golf is scored from a full shoe, so an entry can't count cards.")
    if strategy.size > task.max_rules:
        raise Refusal(f"That strategy has {strategy.size} rules, and this challenge allows {task.max_rules}.")
    return write_strategy(replace(strategy, tags=None), "; "), strategy.size


def forecast_entry(text: str) -> tuple[str, int]:
    return f"{read_percentage(text):.10g}", 0


def _twisted(taken: Taken, rng: Random) -> Iterator[Rules]:
    """Twisted rules in a random order, but those whose answers are already out come last."""
    texts = [f"{main} {side}" for main in _MAIN_TWISTS for side in _SIDE_TWISTS if main[:12] != side[:12]]
    rng.shuffle(texts)
    free = [rules for rules in map(read_rules, texts) if not any(rules.twists & it.twists for it in taken.open)]
    yield from sorted(free, key=lambda rules: rules in taken.past)
    raise Refusal("Every random twist is in use on this server, so choose the rules or close a challenge.")
