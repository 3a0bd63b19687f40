"""Scoring a challenge's entries, and placing them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from bot.store.challenges import Entry, Forecast, Golf, Result, Task
from engine.strategy.builtins import ordinary
from engine.strategy.text import read_strategy

FORECAST_ROUNDS = 100_000_000
TIE = 1e-9
POINTS_FOR_BEATING, POINTS_FOR_TYING = 2, 1

Progress = Callable[[float], None]


def score(task: Task, entries: list[Entry], opener: int | None, progress: Progress) -> tuple[Result, list[Entry]]:
    """The result, and the entries in order of place. `progress` is told the share done, and may raise to stop."""
    if isinstance(task, Golf):
        result, scored = _score_golf(task, entries, progress)
    else:
        result, scored = _score_forecast(task, entries, progress)
    placed = _place(scored, highest_wins=isinstance(task, Golf))
    return result, [replace(it, points=0) if task.chosen and it.player == opener else it for it in placed]


def _score_golf(task: Golf, entries: list[Entry], progress: Progress) -> tuple[Result, list[Entry]]:
    from engine.odds.analyzer import best_ev, strategy_ev

    scored = []
    for done, entry in enumerate(entries):
        progress(done / len(entries))
        scored.append(replace(entry, score=strategy_ev(task.rules, read_strategy(entry.text))))
    pars = (
        ("Best play", best_ev(task.rules)),
        ("The ordinary chart", strategy_ev(task.rules, ordinary())),
        ("Drawing to 17", strategy_ev(task.rules, read_strategy("stand 17+"))),
    )
    return Result(pars=pars), scored


def _score_forecast(task: Forecast, entries: list[Entry], progress: Progress) -> tuple[Result, list[Entry]]:
    from engine.simulation.runs import simulate

    strategy = read_strategy(task.strategy)
    run = simulate(
        task.rules, strategy, FORECAST_ROUNDS, task.seed, progress=lambda done: progress(done / FORECAST_ROUNDS)
    )
    answer = 100 * run.tally.wins / run.tally.rounds
    return Result(path=run.path), [replace(entry, score=abs(float(entry.text) - answer)) for entry in entries]


def _place(entries: list[Entry], *, highest_wins: bool) -> list[Entry]:
    """Near-equal scores tie, and the smaller strategy wins a tie. Points come from the entrants that one outdid."""
    ranked: list[tuple[tuple[int, int], Entry]] = []
    tier, leading = 0, None
    for entry in sorted(entries, key=lambda entry: entry.score, reverse=highest_wins):
        if leading is None or abs(entry.score - leading) > TIE:
            tier, leading = tier + 1, entry.score
        ranked.append(((tier, entry.size), entry))
    ranked.sort(key=lambda pair: pair[0])
    ranks = [rank for rank, _ in ranked]
    sharing = Counter(ranks)
    placed = []
    for rank, entry in ranked:
        ahead, level = ranks.index(rank), sharing[rank]
        points = POINTS_FOR_BEATING * (len(ranks) - ahead - level) + POINTS_FOR_TYING * (level - 1)
        placed.append(replace(entry, place=ahead + 1, points=points))
    return placed
