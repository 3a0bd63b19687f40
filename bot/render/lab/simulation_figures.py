"""A simulation's exact figures, for its Details and for the terminal."""

from collections.abc import Iterator, Sequence

from bot.casino.lab.experiment import Findings
from bot.render.post import Post
from bot.render.safe import plain
from bot.render.words import counted, edge, faces, lines, paragraphs, rules_name
from bot.store.rounds import letters
from engine.chips import signed_chips
from engine.simulation.autoplay import Played
from engine.simulation.tally import RISK_OF_RUIN, Tally, share_interval

FEWEST_TO_TRUST = 1000  # rounds, below which the spread of a run is itself a guess


def result_figures(findings: Findings) -> Post:
    order, run = findings.experiment, findings.run
    same_trace = f" and trace {order.trace:,}" if order.trace else ""
    return Post(
        f"Simulation: {counted(run.tally.rounds, 'round')}",
        paragraphs(
            f"**{plain(order.label)}** under {rules_name(run.rules)}",
            lines(*outcome_lines(run.tally)),
            lines(*_value_lines(findings)),
            _against_exact(findings),
            f"Seed `{run.seed}`{same_trace} repeats this run.",
        ),
        footer=f"Ranges are 95% intervals. It took {findings.seconds:.2f} s.",
    )


def outcome_lines(tally: Tally) -> Iterator[str]:
    places = _places(tally)
    for word, count in (("Player wins", tally.wins), ("Dealer wins", tally.losses), ("Pushes", tally.pushes)):
        low, high = (f"{100 * end:.{places}f}" for end in share_interval(count, tally.rounds))
        yield f"**{word} {count / tally.rounds:.{places}%}**\n{count:,} · {low} to {high}%"


def trace_lines(trace: Sequence[Played]) -> Iterator[str]:
    for number, played in enumerate(trace, 1):
        round, seat = played.round, played.round.seats[0]
        yield f"#{number} {letters(seat.moves) or 'no move'}: {signed_chips(seat.net)}"
        yield from (f" Player {faces(hand.cards)} ({hand.total})" for hand in seat.hands)
        yield f" Dealer {faces(round.dealer)} ({round.dealer_total})"
        if played.reshuffled:
            yield " Reshuffle"


def _value_lines(findings: Findings) -> Iterator[str]:
    tally, counts = findings.run.tally, findings.run.strategy.counts
    places, unit = _places(tally), "unit" if counts else "bet"
    if tally.rounds == 1:
        yield f"**EV {edge(tally.ev, places)}** of a {unit}, which one round can put no interval on"
        return
    low, high = (f"{100 * end:+z.{places}f}" for end in tally.ev_interval)
    yield f"**EV {edge(tally.ev, places)}** of a {unit}\n{low} to {high}%"
    yield f"Standard error {tally.ev_se:.{places + 1}%}\nStandard deviation {tally.sd:.3f} {unit}s"
    if counts:
        yield f"**Mean bet** {tally.mean_bet:.2f} units"
        yield f"**Bankroll** for a {RISK_OF_RUIN:.0%} risk of ruin: {_bankroll(tally)}"


def _against_exact(findings: Findings) -> str:
    if findings.exact_ev is None:
        return ""
    rules = findings.run.rules
    depth = (
        ", and a little because it deals on into each shoe" if rules.reshuffle_point < len(rules.cards) else " alone"
    )
    return f"**Exact EV** {edge(findings.exact_ev)} from a full shoe. The run differs by chance{depth}."


def _places(tally: Tally) -> int:
    """Decimal places that the noise leaves some meaning in."""
    return 1 if tally.rounds < 100_000 else 2 if tally.rounds < 100_000_000 else 3


def _bankroll(tally: Tally) -> str:
    low, high = tally.ev_interval
    if tally.rounds < FEWEST_TO_TRUST or low <= 0 <= high:
        return "too few rounds to tell"
    return "none is enough without an edge" if tally.bankroll is None else f"{tally.bankroll:,.0f} units"
