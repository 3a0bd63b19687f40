"""A record of play, and what the coach makes of it."""

from collections.abc import Iterator

from bot.casino.records.service import Stats, split_of
from bot.render.post import Button, Field, Picture, Post
from bot.render.presses import OpenBoard
from bot.render.words import counted, lines, period_name, share
from bot.store.pricing import Habit
from bot.store.totals import Record
from engine.chips import CHIP, chips, signed_chips

FEWEST_PLOTTED = 2  # points: the start, and one round


def stats_post(stats: Stats, whose: str, *, alone: bool) -> Post:
    """`whose` is Markdown. Only a player who is `alone` in the record has a current streak."""
    record, period = stats.record, stats.period
    heading = whose + ("" if stats.balance is None else f" · {chips(stats.balance)} chips")
    fields = []
    if record.rounds:
        fields += [Field("Highlights", lines(*_highlights(record, alone))), Field("Coach", lines(*_coaching(record)))]
    if stats.habits:
        fields.append(Field("Costliest habits", lines(*map(_habit, stats.habits))))
    return Post(
        f"Stats: {period_name(period)}",
        lines(heading, *_results(record)),
        fields,
        pictures=[_bankroll(stats)] if len(stats.bankroll) >= FEWEST_PLOTTED else [],
        buttons=[[Button("Leaderboard", OpenBoard("winnings", period.name, period.season, ""))]],
    )


def split_sentence(record: Record) -> str:
    def part(amount: int, cause: str) -> str:
        return f"{chips(abs(amount))} {'from' if amount > 0 else 'to'} {cause}"

    split, net = split_of(record), record.net
    standing = f"{'Up' if net > 0 else 'Down'} {chips(abs(net))}" if net else "Level"
    edge = part(split.edge, "the player's edge" if split.edge > 0 else "the house edge")
    return f"{standing}: {edge}, {part(split.mistakes, 'mistakes')}, {part(split.luck, 'luck')}."


def _results(record: Record) -> Iterator[str]:
    if not record.rounds:
        yield "No rounds have been played in this period."
        return
    yield f"**{counted(record.rounds, 'round')}** · net **{signed_chips(record.net)}** chips"
    for word, count in (("Wins", record.wins), ("Losses", record.losses), ("Pushes", record.pushes)):
        yield f"{word} {count:,} ({share(count, record.rounds)})"


def _highlights(record: Record, alone: bool) -> Iterator[str]:
    yield f"Blackjacks {record.blackjacks:,} · busts {record.busts:,} · biggest win {chips(record.biggest_win)}"
    yield f"Longest streaks: {_streak(record.win_streak)}, {counted(record.loss_streak, 'loss', 'losses')}"
    if alone and record.streak:
        yield f"Current streak: {_streak(record.streak)}"


def _streak(length: int) -> str:
    return counted(length, "win") if length >= 0 else counted(-length, "loss", "losses")


def _coaching(record: Record) -> Iterator[str]:
    yield split_sentence(record)
    if record.graded:
        sound, cost = share(record.sound, record.graded), record.graded_cost / record.graded
        yield f"Accuracy **{sound}** over {counted(record.graded, 'decision')}, at a mean cost of {cost:.2%} of a bet."
    if record.hinted:
        yield f"Hints were used on {share(record.hinted, record.decisions)} of decisions, which accuracy leaves out."
    yield f"Perfect use of the seen cards would have added {chips(round(record.unused))}."
    if record.priced < record.rounds:
        yield f"{counted(record.rounds - record.priced, 'round')} still to be priced, and counted as luck until then."


def _habit(habit: Habit) -> str:
    times = "once" if habit.times == 1 else f"{habit.times:,} times"
    situation = habit.situation[0].upper() + habit.situation[1:]
    return f"{situation}: {habit.played} instead of {habit.basic} · {times} · cost {habit.cost / CHIP:,.1f}"


def _bankroll(stats: Stats) -> Picture:
    def draw() -> bytes:
        from bot.render.pictures.plots import plot_bankroll

        return plot_bankroll(stats.bankroll, f"Net chips, {period_name(stats.period)}")

    return Picture("bankroll.png", draw, f"A plot of net chips over time, ending at {signed_chips(stats.record.net)}.")
