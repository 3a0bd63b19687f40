"""The two questions that are asked before something is done for good."""

from bot.render.post import Button, Post, Tone
from bot.render.presses import DeleteMe, NeverMind, StartSeason

CONFIRM_DELETION = Post(
    "Delete your data?",
    "Your name, id, chips, rounds, strategies, simulations and challenge entries on this server go for good. "
    "A break from play still runs to its end. `/me export` gives you a copy first.",
    tone=Tone.SLATE,
    buttons=[[Button("Delete", DeleteMe(), "danger"), Button("Cancel", NeverMind())]],
)


def confirm_season(season: int) -> Post:
    return Post(
        f"Start season {season}?",
        f"The boards start afresh. Chips and history stay, and `/leaderboard season:{season - 1}` shows the old ones.",
        tone=Tone.SLATE,
        buttons=[[Button("Confirm", StartSeason(season), "danger"), Button("Cancel", NeverMind())]],
    )
