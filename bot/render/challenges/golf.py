"""Golf's messages, and what each golfer could have done better."""

from typing import TYPE_CHECKING

from bot.casino.challenges.golf import Golf, GolfResult
from bot.render.challenges.description import PLACES_SHOWN, challenge_title, entries_file, entry_line
from bot.render.lab.strategies import SYNTAX, chart_picture, rule_listing
from bot.render.post import Button, Field, Form, Picture, Post
from bot.render.presses import SendEntry, ShowLeaks
from bot.render.words import command, counted, edge, lines, ordinal, paragraphs
from bot.store.challenges import Challenge, Entry
from engine.rule_text import write_rules
from engine.strategy.chart import row_name
from engine.strategy.model import face_name
from engine.strategy.text import read_strategy

if TYPE_CHECKING:
    from engine.odds.analyzer import Leak

# No longer than the smallest `max_rules` that they are cut to.
EXAMPLE = ("stand 17+", "stand hard 13-16 vs 2-6", "double hard 10-11 vs 2-9")
LEAKS_SHOWN = 6
LONGEST_INLINE_COMMAND = 700


class GolfDescription:
    kind_help = "write the best short strategy"
    entry_help = "rules or a saved name for golf"

    def question(self, task: Golf) -> tuple[str, list[Field]]:
        practice = f"`/simulate` gives private practice runs of {task.practice_rounds:,} rounds under these rules."
        words = lines(
            f"**Write the best strategy in at most {counted(task.max_rules, 'rule')}.**",
            "The highest exact EV wins, and the smaller strategy wins a tie.",
            practice if task.rules.twists else "",
        )
        return words, []

    def form(self, challenge: Challenge, task: Golf, earlier: Entry | None) -> Form:
        label = f"Your strategy, in at most {counted(task.max_rules, 'rule')}"
        example = lines(*EXAMPLE[: task.max_rules])
        text = earlier.text.replace("; ", "\n") if earlier else example
        return Form(challenge_title(challenge), SendEntry(challenge.number), label, SYNTAX, example, text)

    def receipt(self, task: Golf, entry: Entry) -> Post:
        listing, files = rule_listing(read_strategy(entry.text))
        read_as = f"It was read as **{counted(entry.size, 'rule')}** of the {task.max_rules} allowed:"
        return Post(text=lines(read_as, listing), files=files)

    def standings(self, challenge: Challenge, task: Golf, result: GolfResult, entries: list[Entry]) -> Post:
        def repeat(entry: Entry) -> str:
            return command("odds", rules=write_rules(task.rules), strategy=entry.text or "hit 2+")

        def draw() -> bytes:
            from bot.render.pictures.plots import plot_golf

            return plot_golf([(entry.name, entry.score) for entry in entries], result.pars)

        rows = [(it.score, entry_line(it, edge(it.score), counted(it.size, "rule"))) for it in entries[:PLACES_SHOWN]]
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
            files=[entries_file(("place", "name", "ev", "rules", "points", "strategy", "command"), sheet), *files],
            buttons=[[Button("Where did I lose most?", ShowLeaks(challenge.number), "primary")]],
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
