"""A simulation while it waits, while it runs, and when it is done."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.casino.lab.experiment import Findings
from bot.casino.lab.service import Job
from bot.casino.records.service import Board
from bot.render.post import Button, Field, File, Picture, Post, Tone
from bot.render.presses import CancelRun, OpenBoard, pack_rules
from bot.render.records.boards import open_board
from bot.render.safe import plain
from bot.render.words import block, counted, edge, faces, lines, ordinal, paragraphs, rules_name
from bot.store.rounds import letters
from bot.store.simulations import COST_OF_A_RULE
from engine.chips import signed_chips
from engine.simulation.autoplay import Played
from engine.simulation.tally import RISK_OF_RUIN, Tally, share_interval

BAR_LENGTH = 16
LONGEST_INLINE_TRACE = 1000
CANCELLED = Post("Simulation cancelled", "Nothing was stored.", tone=Tone.SLATE)
FAILED = Post("Simulation stopped", "It could not be finished, and nothing was stored.", tone=Tone.SLATE)
CUT_SHORT = Post("Simulation cut short", "The bot restarted before it finished, so run it again.", tone=Tone.SLATE)


def progress_post(job: Job, ahead: int) -> Post:
    order = job.experiment
    filled = BAR_LENGTH * job.done // order.rounds
    bar = f"`{'█' * filled}{'░' * (BAR_LENGTH - filled)}` {100 * job.done // order.rounds}%"
    return Post(
        f"Simulating {counted(order.rounds, 'round')}",
        lines(
            f"**{plain(order.label)}** under {rules_name(order.rules)}",
            f"Waiting behind {counted(ahead, 'other run')}." if ahead else bar,
        ),
        tone=Tone.SLATE,
        buttons=[[Button("Cancel", CancelRun(job.who.request or 0), "danger")]],
    )


def result_post(findings: Findings, board: Board | None) -> Post:
    words, run = result_in_words(findings), findings.run
    fields, files = [Field("Leaderboard", _placing(findings, board))], []
    if trace := "\n".join(trace_lines(run.trace)):
        if len(trace) <= LONGEST_INLINE_TRACE:
            fields.insert(0, Field("Trace", block(trace)))
        else:
            files.append(File("trace.txt", f"{trace}\n".encode()))
    press = open_board(board) if board else OpenBoard("simulations", "season", None, pack_rules(run.rules))
    pictures = [convergence(run.path, findings.exact_ev)]
    return replace(words, fields=fields, files=files, pictures=pictures, buttons=[[Button("Leaderboard", press)]])


def result_in_words(findings: Findings) -> Post:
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


def convergence(path: Sequence[Tally], exact_ev: float | None) -> Picture:
    def draw() -> bytes:
        from bot.render.pictures.plots import plot_convergence

        return plot_convergence(path, exact_ev)

    alt = f"Plots of the shares of wins, losses and pushes, and of the EV, which settles at {edge(path[-1].ev)}."
    return Picture("simulation.png", draw, alt)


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
        needed = "none is enough without an edge" if tally.bankroll is None else f"{tally.bankroll:,.0f} units"
        yield f"**Mean bet** {tally.mean_bet:.2f} units"
        yield f"**Bankroll** for a {RISK_OF_RUIN:.0%} risk of ruin: {needed}"


def _against_exact(findings: Findings) -> str:
    if findings.exact_ev is None:
        return ""
    rules = findings.run.rules
    depth = (
        ", and a little because it deals on into each shoe" if rules.reshuffle_point < len(rules.cards) else " alone"
    )
    return f"**Exact EV** {edge(findings.exact_ev)} from a full shoe. The run differs by chance{depth}."


def _placing(findings: Findings, board: Board | None) -> str:
    if findings.exact_ev is None or board is None or board.own is None:
        what = "A practice run for an open challenge" if findings.experiment.practice else "A strategy that counts"
        return f"{what} gets no exact value, so it is not placed."
    own, size = board.own, findings.run.strategy.size
    score, place = findings.exact_ev - COST_OF_A_RULE * size, f"**{ordinal(own.place)} of {own.of:,}**"
    scored = f"With {counted(size, 'rule')} it scores {edge(score)}"
    if round(score - own.score, 8) == 0:
        return f"{scored}, and places {place}."
    return f"{scored}. Your best is still {plain(own.detail)}, at {edge(own.score)} and {place}."


def _places(tally: Tally) -> int:
    """Decimal places that the noise leaves some meaning in."""
    return 1 if tally.rounds < 100_000 else 2 if tally.rounds < 100_000_000 else 3
