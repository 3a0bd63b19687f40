"""The two classroom games, printed so that a class can compare them with its own programs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.casino.lab.experiment import Findings
from bot.render.words import command, edge
from engine.cards import Card
from engine.rule_text import describe, write_rules
from engine.rules import Rules
from engine.simulation.tally import Tally, share_interval
from engine.totals import ACE, total_of
from engine.view import Outcome, RoundView, Status

RESULTS = {Outcome.WIN: "Player wins", Outcome.LOSS: "Dealer wins", Outcome.PUSH: "Push"}
PLOT_FILE = "convergence.png"
FENCE = "```"


@dataclass(frozen=True, slots=True)
class Study:
    games: Sequence[RoundView]
    samples: Sequence[Tally]
    long_run: Findings
    chances: tuple[float, float, float] | None  # exact, from a full shoe
    strategy: str  # as it was given


def batch_trace(round: RoundView) -> Iterator[str]:
    """A `classic` round, which has one hand and no doubling, card by card."""
    [hand] = round.seats[0].hands
    yield f"Round {round.number}"
    yield f"Player hand: {_named(hand.cards[:2])}"
    yield f"Dealer hand: {_named(round.dealer[:2])}"
    if hand.status is Status.BLACKJACK:
        yield "Player has blackjack"
    if round.dealer_blackjack:
        yield "Dealer has blackjack"
    elif hand.status is not Status.BLACKJACK:
        yield from _draws("Player", hand.cards)
        if hand.status is not Status.BUST:
            yield from _draws("Dealer", round.dealer)
    yield f"Result: {RESULTS[round.seats[0].outcome]}"


def batch_summary(tally: Tally) -> list[str]:
    counts = f"Dealer Wins: {tally.losses}", f"Player Wins: {tally.wins}", f"Pushes: {tally.pushes}"
    return [f"Rounds Played: {tally.rounds}", *counts]


def study_text(study: Study) -> str:
    run = study.long_run.run
    rows = [("Games", *_OUTCOMES), *((f"{it.rounds:,}", *_shares(it)) for it in (*study.samples, run.tally))]
    if study.chances:
        rows.append(("Exact", *(f"{chance:.2%}" for chance in study.chances)))
    table = "\n".join("".join(f"{cell:>13}" for cell in row) for row in rows)
    heading = f"Rules: {write_rules(run.rules)}\nStrategy: {study.long_run.experiment.label}\nSeed: {run.seed}"
    exact = ["The exact row is for a game dealt from a full shoe."] if study.chances else []
    return "\n\n".join([heading, *_games(study), table, *exact])


def study_report(study: Study) -> str:
    findings, run = study.long_run, study.long_run.run
    again = command("study", rules=write_rules(run.rules), strategy=study.strategy, seed=run.seed)
    exact = [["Exact, from a full shoe", *(f"{chance:.3%}" for chance in study.chances)]] if study.chances else []
    low, high = run.tally.ev_interval
    value = f"A game is worth {edge(run.tally.ev)} of a bet to the player ({edge(low)} to {edge(high)})."
    if findings.exact_ev is not None:
        value += f" From a full shoe it is exactly {edge(findings.exact_ev)}."
    sections = [
        "# Where the percentages are heading",
        f"This command repeats every figure:\n\n    {again}",
        "## The game",
        "\n".join(f"- {sentence}" for sentence in describe(run.rules)),
        "## Three games in full",
        *(f"{FENCE}\n{game}\n{FENCE}" for game in _games(study)),
        "## The experiment",
        "Each row is a separate stretch of games from one continuing shoe. Brackets hold 95% intervals.",
        _markdown_table([_with_intervals(tally, 1) for tally in study.samples]),
        "## The long run",
        _markdown_table([_with_intervals(run.tally, 3), *exact]),
        value,
        f"![The three percentages and the EV settling as games are added]({PLOT_FILE})",
        "## What the numbers do and do not show",
        "\n".join(f"- {point}" for point in _cautions(study)),
    ]
    return "\n\n".join(sections) + "\n"


_OUTCOMES = ("Player wins", "Dealer wins", "Pushes")


def _named(cards: Sequence[Card]) -> str:
    return f"{' '.join(map(str, cards))} : {total_of(card.value for card in cards).points}"


def _draws(who: str, cards: Sequence[Card]) -> Iterator[str]:
    for held in range(3, len(cards) + 1):
        yield f"{who} hits: {cards[held - 1]} : {total_of(card.value for card in cards[:held]).points}"
    yield f"{who} {'busts' if total_of(card.value for card in cards).bust else 'stands'}: {_named(cards)}"


def _games(study: Study) -> Iterator[str]:
    rules = study.long_run.run.rules
    for number, round in enumerate(study.games, 1):
        seat = round.seats[0]
        hands = [*(("Player", hand.cards) for hand in seat.hands), ("Dealer", round.dealer)]
        shown = (f"{who}: {_as_points(cards, rules)}" for who, cards in hands)
        yield "\n".join([f"Game {number}", *shown, RESULTS[seat.outcome]])


def _as_points(cards: Sequence[Card], rules: Rules) -> str:
    """`[2, 3, 4] : 9`, with each ace as whatever it counts."""
    points = [card.value for card in cards]
    total = total_of(points, rules.soft_aces)
    while sum(points) < total.points:
        points[points.index(ACE)] = 11
    return f"{points} : {total.points}{' bust' if total.bust else ''}"


def _counts(tally: Tally) -> tuple[int, int, int]:
    return tally.wins, tally.losses, tally.pushes


def _shares(tally: Tally) -> list[str]:
    return [f"{count / tally.rounds:.2%}" for count in _counts(tally)]


def _with_intervals(tally: Tally, places: int) -> list[str]:
    def cell(count: int) -> str:
        low, high = share_interval(count, tally.rounds)
        return f"{count / tally.rounds:.{places}%} ({100 * low:.{places}f} to {100 * high:.{places}f})"

    return [f"{tally.rounds:,}", *map(cell, _counts(tally))]


def _markdown_table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [["Games", *_OUTCOMES], ["---:"] * 4, *rows])


def _cautions(study: Study) -> list[str]:
    def margin(tally: Tally) -> str:
        low, high = share_interval(tally.wins, tally.rounds)
        return f"{tally.rounds:,} games pin the player's wins to about {50 * (high - low):.1f} points either way"

    return [
        f"{margin(study.samples[0])}, and {margin(study.samples[-1])}. Ten times the precision takes a hundred times "
        "the games.",
        "About one interval in twenty misses the true figure, so one that misses is no sign of a fault.",
        "The percentages settle because early luck is diluted, not because later games make up for it.",
        "The figures hold for these rules and this strategy alone. They do not show that the strategy is the best one.",
        "Games on a continuing shoe are not quite independent, and not quite the same as games from a full one. "
        "So the long run can stay a little apart from an exact figure, however long it is.",
    ]
