"""The two classroom games. Both are played card by card on one continuing shoe."""

from itertools import islice
from pathlib import Path
from random import Random

import click

from bot.casino.amounts import read_rounds
from bot.casino.lab.experiment import Experiment, check_seed, conduct, cores, new_seed
from bot.render.lab.classroom import PLOT_FILE, Study, batch_summary, batch_trace, study_report, study_text
from bot.terminal.options import RULES_HELP, find_strategy, seed_option, strategy_option, writing
from bot.terminal.screen import progress_bar
from engine.refusal import Refusal
from engine.rule_text import default_strategy, read_rules
from engine.simulation.autoplay import autoplay
from engine.simulation.tally import Tally
from engine.strategy.builtins import resolve
from engine.strategy.text import read_strategy
from engine.table import new_table

LONGEST_BATCH = 1_000_000
GAMES_IN_FULL = 3
SAMPLE_SIZES = (100, 1000, 10_000)
LONG_RUN = 10_000_000


@click.command(context_settings={"ignore_unknown_options": True})  # so that -5 is refused as a number
@click.argument("rounds")
@click.argument("decks", type=int)
@click.argument("trace", type=int)
@seed_option
def batch(rounds: str, decks: int, trace: int, seed: int | None) -> None:
    """Play the classic batch game, tracing the first TRACE rounds."""
    count, rules = read_rounds(rounds, LONGEST_BATCH), read_rules(f"classic decks={decks}")
    if trace < 0:
        raise Refusal(f"TRACE is the number of rounds to show, so it can't be {trace}.")
    rng, tally = Random(new_seed() if seed is None else check_seed(seed)), Tally()
    for played in islice(autoplay(new_table(rules, rng), read_strategy(default_strategy("classic")), rng), count):
        tally += Tally.of(played.round.seats[0])
        if tally.rounds <= trace:
            click.echo("\n".join([*batch_trace(played.round), ""]))
        if played.reshuffled:
            click.echo(f"Reshuffling the shoe in round {tally.rounds}")
    click.echo("\n".join(batch_summary(tally)))


@click.command()
@click.option("--rules", default="simple", show_default=True, metavar="R", help=RULES_HELP)
@strategy_option
@seed_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write a report and its plot here.")
def study(rules: str, strategy: str | None, seed: int | None, out: Path | None) -> None:
    """Run the simple game's experiment, and see where its percentages are heading."""
    game, strategy = read_rules(rules), strategy or default_strategy(rules)
    found = find_strategy(strategy, game)
    experiment = Experiment(game, found.strategy, found.label, LONG_RUN, new_seed() if seed is None else seed)
    if out:
        with writing(out):
            out.mkdir(parents=True, exist_ok=True)
    result = _carry_out(experiment, strategy)
    click.echo(study_text(result))
    if out:
        _write_report(result, out)


def _carry_out(experiment: Experiment, given: str) -> Study:
    from engine.odds.analyzer import outcome_chances

    rules, rng = experiment.rules, Random(experiment.seed)
    strategy = resolve(experiment.strategy, rules)
    rounds = (played.round for played in autoplay(new_table(rules, rng), strategy, rng))
    games = list(islice(rounds, GAMES_IN_FULL))
    samples = [sum((Tally.of(it.seats[0]) for it in islice(rounds, size)), Tally()) for size in SAMPLE_SIZES]
    with progress_bar(experiment.rounds) as progress:
        long_run = conduct(experiment, cores(), progress)
    return Study(games, samples, long_run, None if strategy.counts else outcome_chances(rules, strategy), given)


def _write_report(result: Study, folder: Path) -> None:
    from bot.render.pictures.plots import plot_convergence

    plot = plot_convergence(result.long_run.run.path, result.long_run.exact_ev)
    with writing(folder):
        (folder / PLOT_FILE).write_bytes(plot)
        (folder / "report.md").write_text(study_report(result), "utf-8")
    click.echo(f"\nThe report is {folder / 'report.md'}.")
