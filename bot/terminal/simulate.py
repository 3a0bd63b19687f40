"""The simulator."""

from pathlib import Path

import click

from bot.casino.amounts import read_rounds
from bot.casino.lab.experiment import DEFAULT_ROUNDS, Experiment, Findings, conduct, cores, new_seed
from bot.terminal.options import (
    FILE,
    check_output,
    json_option,
    read_game,
    rules_option,
    seed_option,
    strategy_option,
    writing,
)
from bot.terminal.screen import progress_bar, show, show_json
from engine.rule_text import default_strategy, write_rules
from engine.strategy.text import write_strategy

MOST_ROUNDS = 10**12
MOST_TRACED = 100_000
MOST_THREADS = 256


@click.command()
@click.option("--rounds", default=str(DEFAULT_ROUNDS), metavar="N", help="Such as 10000, 1m or 1e9. Default: 1m.")
@rules_option
@strategy_option
@click.option("--trace", type=click.IntRange(0, MOST_TRACED), default=0, help="Show the first rounds card by card.")
@seed_option
@click.option("--threads", type=click.IntRange(1, MOST_THREADS), help="Default: one for each core.")
@click.option("--plot", type=FILE, help="Write a PNG of the figures settling.")
@json_option
def simulate(
    rounds: str,
    rules: str,
    strategy: str | None,
    trace: int,
    seed: int | None,
    threads: int | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Play many rounds of a strategy, very fast."""
    count = read_rounds(rounds, MOST_ROUNDS)
    game, found, warnings = read_game(rules, strategy or default_strategy(rules))
    assert found is not None
    if plot:
        check_output(plot, ".png")
    experiment = Experiment(game, found.strategy, found.label, count, new_seed() if seed is None else seed, trace)
    with progress_bar(count) as progress:
        findings = conduct(experiment, threads or cores(), progress)
    if as_json:
        _show_json(findings, warnings)
    else:
        _show_words(findings)
    if plot:
        from bot.render.pictures.plots import plot_convergence

        with writing(plot):
            plot.write_bytes(plot_convergence(findings.run.path, findings.exact_ev))


def _show_words(findings: Findings) -> None:
    from bot.render.lab.simulation_figures import result_figures, trace_lines

    if findings.run.trace:
        click.echo("\n".join([*trace_lines(findings.run.trace), ""]))
    show(result_figures(findings))


def _show_json(findings: Findings, warnings: list[str]) -> None:
    run, tally = findings.run, findings.run.tally
    show_json(
        **{key: getattr(tally, key) for key in ("rounds", "wins", "losses", "pushes", "ev", "ev_se", "sd")},
        seed=run.seed,
        trace=len(run.trace),
        rules=write_rules(run.rules),
        seconds=findings.seconds,
        strategy=write_strategy(run.strategy, "; "),
        exact_ev=findings.exact_ev,
        mean_bet=tally.mean_bet,
        bankroll=tally.bankroll,
        warnings=warnings,
    )
