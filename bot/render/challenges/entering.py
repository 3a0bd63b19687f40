"""A challenge while it is open. Nothing here is given an entry to show in public, or shows a forecast's seed."""

from bot.casino.challenges.scoring import FORECAST_ROUNDS
from bot.casino.challenges.tasks import seed_hash
from bot.casino.lab.embargo import PRACTICE_ROUNDS
from bot.render.lab.strategies import SYNTAX, rule_listing
from bot.render.post import Button, Field, Form, Post, Tone
from bot.render.presses import AskToEnter, SendEntry
from bot.render.tables.house_rules import rules_in_words
from bot.render.words import block, counted, lines, moment, paragraphs, rules_name, share
from bot.store.challenges import Challenge, Entry, Forecast, Golf
from engine.strategy.text import read_strategy

# No longer than the smallest `max_rules` that they are cut to.
GOLF_EXAMPLE = ("stand 17+", "stand hard 13-16 vs 2-6", "double hard 10-11 vs 2-9")


def challenge_title(challenge: Challenge) -> str:
    return f"Challenge {challenge.number}: {'golf' if isinstance(challenge.task, Golf) else 'forecast'}"


def challenge_post(challenge: Challenge, progress: float = 0) -> Post:
    task, is_open = challenge.task, challenge.state == "open"
    entered = f"**{challenge.entered:,}** entered"
    if is_open:
        state = f"Closes {moment(challenge.deadline)} · {entered}"
    elif challenge.result is None:
        state = f"Closed · {entered} · scoring, {progress:.0%} done"
    else:
        state = f"Closed · {entered} · `/challenge show number:{challenge.number}` has the standings"
    words, fields = (_golf(task), []) if isinstance(task, Golf) else _forecast(task)
    return Post(
        challenge_title(challenge),
        paragraphs(words, state),
        [Field("The game", lines(rules_name(task.rules), rules_in_words(task.rules))), *fields],
        footer="Entries are sealed, and you can replace yours until the close." if is_open else "",
        tone=Tone.FELT if is_open else Tone.SLATE,
        buttons=[[Button("Enter", AskToEnter(challenge.number), "success")]] if is_open else [],
    )


def entry_form(challenge: Challenge, earlier: Entry | None) -> Form:
    title, press, task = challenge_title(challenge), SendEntry(challenge.number), challenge.task
    if isinstance(task, Forecast):
        label, explanation = "The player's win percentage", "Out of all games, pushes included."
        return Form(title, press, label, explanation, "42.5", f"{earlier.text}%" if earlier else "", long=False)
    example = lines(*GOLF_EXAMPLE[: task.max_rules])
    text = earlier.text.replace("; ", "\n") if earlier else example
    return Form(title, press, f"Your strategy, in at most {counted(task.max_rules, 'rule')}", SYNTAX, example, text)


def receipt_post(challenge: Challenge, entry: Entry, *, saved: bool) -> Post:
    title, task = f"You are in challenge {challenge.number}", challenge.task
    sealed = f"It stays sealed, and you can replace it until the close {moment(challenge.deadline)}."
    if isinstance(task, Forecast):
        return Post(title, lines(f"Your guess is **{entry.text}%**.", sealed))
    text, files = rule_listing(read_strategy(entry.text))
    warning = "Other members can look at your saved strategies, so you may want to delete that one." * saved
    read_as = f"It was read as **{counted(entry.size, 'rule')}** of the {task.max_rules} allowed:"
    return Post(title, lines(read_as, text, sealed, warning), files=files)


def _golf(task: Golf) -> str:
    practice = f"`/simulate` gives private practice runs of {PRACTICE_ROUNDS:,} rounds under these rules."
    return lines(
        f"**Write the best strategy in at most {counted(task.max_rules, 'rule')}.**",
        "The highest exact EV wins, and the smaller strategy wins a tie.",
        practice if task.rules.twists else "",
    )


def _forecast(task: Forecast) -> tuple[str, list[Field]]:
    words = lines(
        "**How often does the player win in the long run?**",
        f"The guess closest to a run of {FORECAST_ROUNDS // 10**6} million games wins.",
    )
    samples = (
        f"**{it.rounds:,} games**: won {share(it.wins, it.rounds)}, lost {share(it.losses, it.rounds)}, "
        f"pushed {share(it.pushes, it.rounds)}"
        for it in task.samples
    )
    return words, [
        Field("The player's strategy", lines(block(task.strategy), "Any other hand takes a card.")),
        Field("Two short runs", lines(*samples)),
        Field("SHA-256 of the long run's seed", f"`{seed_hash(task)}`"),
    ]
