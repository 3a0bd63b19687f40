"""One simulation from its order to its findings, for Discord and the terminal alike."""

import os
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.refusal import Refusal
from engine.rules import Rules
from engine.simulation.result import Run
from engine.strategy.builtins import resolve
from engine.strategy.model import Strategy

DEFAULT_ROUNDS = 1_000_000
LARGEST_SEED = 2**63 - 1
SHORT_SEEDS = 10**9  # a seed is there to be typed again


def new_seed() -> int:
    return secrets.randbelow(SHORT_SEEDS)


def check_seed(seed: int) -> int:
    if not 0 <= seed <= LARGEST_SEED:
        raise Refusal(f"A seed is a whole number from 0 to {LARGEST_SEED}.")
    return seed


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, slots=True)
class Experiment:
    rules: Rules
    strategy: Strategy  # as it was given, so it may still borrow from a built-in
    label: str
    rounds: int
    seed: int = field(default_factory=new_seed)
    trace: int = 0
    practice: bool = False  # under a challenge's twists, so it gets no exact value

    def __post_init__(self) -> None:
        check_seed(self.seed)


@dataclass(frozen=True, slots=True)
class Findings:
    experiment: Experiment
    run: Run
    seconds: float  # of simulating, without start-up
    exact_ev: float | None  # from a full shoe; a strategy that counts has none


def conduct(experiment: Experiment, threads: int = 1, progress: Callable[[int], None] | None = None) -> Findings:
    from engine.odds.analyzer import strategy_ev
    from engine.simulation.runs import prepare, simulate

    rules, rounds = experiment.rules, experiment.rounds
    strategy = resolve(experiment.strategy, rules)
    prepare(rules, strategy)
    started = time.perf_counter()
    trace = min(experiment.trace, rounds)
    run = simulate(rules, strategy, rounds, experiment.seed, trace=trace, threads=threads, progress=progress)
    seconds = time.perf_counter() - started
    exact_ev = None if strategy.counts or experiment.practice else strategy_ev(rules, strategy)
    return Findings(experiment, run, seconds, exact_ev)
