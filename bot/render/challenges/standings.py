"""A challenge's close: its standings, and what each golfer could have done better."""

from collections.abc import Sequence
from dataclasses import replace
from io import StringIO
from typing import TYPE_CHECKING

from bot.casino.challenges.scoring import FORECAST_ROUNDS
from bot.casino.challenges.tasks import seed_hash
from bot.render.challenges.entering import challenge_title
from bot.render.lab.strategies import chart_picture, rule_listing
from bot.render.post import Button, Field, File, Picture, Post, Tone
from bot.render.presses import ShowLeaks
from bot.render.records.boards import place_mark
from bot.render.safe import bold, write_csv
from bot.render.words import command, counted, edge, lines, ordinal, paragraphs, rules_name
from bot.store.challenges import Challenge, Entry, Forecast, Golf, Result
from engine.rule_text import describe_twists, write_rules
from engine.strategy.chart import row_name
from engine.strategy.model import face_name
from engine.strategy.text import read_strategy

if TYPE_CHECKING:
    from engine.odds.analyzer import Leak

PLACES_SHOWN = 10
LEAKS_SHOWN = 6
LONGEST_INLINE_COMMAND = 700


def standings_post(challenge: Challenge, entries: list[Entry]) -> Post:
    task, result = challenge.task, challenge.result
    assert result is not None
    post = _golf(challenge, task, result, entries) if isinstance(task, Golf) else _forecast(task, result, entries)
    others = len(entries) - PLACES_SHOWN
    return replace(
        post,
        title=f"{challenge_title(challenge)} standings",
        text=paragraphs(
            " ".join([f"Under {rules_name(task.rules)}.", *describe_twists(task.rules)]),
            post.text,
            "Nobody entered." if not entries else f"The file has {others:,} more." if others > 0 else "",
        ),
        tone=Tone.GOLD,
    )


def leaks_post(challenge: Challenge, entry: Entry, leaks: list["Leak"]) -> Post:
    listing = (
        f"**{row_name(leak.row)} vs {face_name(leak.upcard)}** {leak.played} instead of {leak.better}: "
        f"{100 * leak.cost:.3f}"
        for leak in leaks[:LEAKS_SHOWN]
    )
    lost = f"It gave up {100 * sum(leak.cost for leak in leaks):.3f} points against the best chart, most of all here:"
    return Post(
        f"{challenge_title(challenge)}, your entry",
        paragraphs(
            f"It scored {edge(entry.score)} and placed {ordinal(entry.place)}.",
            lines(lost, *listing) if leaks else "It played every hand as the best chart does.",
        ),
    )


def _golf(challenge: Challenge, task: Golf, result: Result, entries: list[Entry]) -> Post:
    def repeat(entry: Entry) -> str:
        return command("odds", rules=write_rules(task.rules), strategy=entry.text or "hit 2+")

    def draw() -> bytes:
        from bot.render.pictures.plots import plot_golf

        return plot_golf([(entry.name, entry.score) for entry in entries], result.pars)

    rows = [(it.score, _line(it, edge(it.score), counted(it.size, "rule"))) for it in entries[:PLACES_SHOWN]]
    pars = [(ev, f"⛳ {name} {edge(ev)}") for name, ev in result.pars]
    # Rounding keeps tied entries in their order, and above a par that they equal.
    listing = lines(*(line for _, line in sorted(rows + pars, key=lambda row: -round(row[0], 7))))
    if not entries:
        return Post(text=listing)
    winner, strategy = entries[0], read_strategy(entries[0].text)
    rules, files = rule_listing(strategy)
    again = f"`{repeat(winner)}`" if len(repeat(winner)) <= LONGEST_INLINE_COMMAND else ""
    # The winner may since have deleted their data.
    heading = "The winning strategy" if winner.place == 1 else f"The strategy that placed {ordinal(winner.place)}"
    sheet = [(it.place, it.name, it.score, it.size, it.points, it.text, repeat(it)) for it in entries]
    return Post(
        text=listing,
        fields=[
            Field(heading, rules),
            Field("Check a score", lines(again, "The file has the command for each entry.")),
        ],
        pictures=[
            Picture("scores.png", draw, "A plot of each entry's exact EV against the par lines."),
            chart_picture(heading, strategy, task.rules),
        ],
        files=[_sheet(("place", "name", "ev", "rules", "points", "strategy", "command"), sheet), *files],
        buttons=[[Button("Where did I lose most?", ShowLeaks(challenge.number), "primary")]],
    )


def _forecast(task: Forecast, result: Result, entries: list[Entry]) -> Post:
    def draw() -> bytes:
        from bot.render.pictures.plots import plot_forecast

        return plot_forecast(result.path, [(entry.name, float(entry.text) / 100) for entry in entries])

    run = result.path[-1]
    answer = f"The player won **{run.wins / run.rounds:.3%}** of {run.rounds:,} games."
    rows = (_line(it, f"{it.text}%", f"out by {it.score:.3f}") for it in entries[:PLACES_SHOWN])
    rules = write_rules(task.rules)
    again = command("simulate", rules=rules, strategy=task.strategy, rounds=FORECAST_ROUNDS, seed=task.seed)
    check = f"The seed was `{task.seed}`, and `printf {task.seed} | sha256sum` gives `{seed_hash(task)}`."
    sheet = [(it.place, it.name, float(it.text), round(it.score, 6), it.points) for it in entries]
    return Post(
        text=paragraphs(answer, lines(*rows)),
        fields=[Field("Check the answer", lines(check, f"`{again}`"))],
        pictures=[Picture("forecast.png", draw, "A plot of the win percentage settling, beside everyone's guesses.")],
        files=[_sheet(("place", "name", "guess", "out_by", "points"), sheet)] if entries else [],
    )


def _line(entry: Entry, score: str, detail: str) -> str:
    return f"{place_mark(entry.place)} {bold(entry.name)} {score} · {detail} · {counted(entry.points, 'point')}"


def _sheet(header: tuple[str, ...], rows: Sequence[tuple[object, ...]]) -> File:
    text = StringIO()
    write_csv(text, [header, *rows])
    # The byte order mark tells Excel that names are in UTF-8.
    return File("entries.csv", text.getvalue().encode("utf-8-sig"))
