"""The help screen, and the two questions that are asked before something is done for good."""

from bot.casino.tables.change import STARTING_CHIPS
from bot.render.post import Button, Field, Post, Tone
from bot.render.presses import DeleteMe, NeverMind, StartSeason
from bot.render.words import lines
from engine.chips import chips

HELP = Post(
    "Upcard",
    "Get closer to 21 than the dealer without going over. Faces count 10, and an ace 11 or 1. "
    f"You start with {chips(STARTING_CHIPS)} chips, which are only for play.",
    [
        Field(
            "Play",
            lines(
                "`/blackjack` bets: 50, 1k, half, all",
                "Press a button, or use `/hit` `/stand` `/double` `/split` `/surrender` `/insurance`",
                "`/hint` prices each move",
                "`/table show` `rules` `settings`, and `/shoe`",
            ),
        ),
        Field("Records", "`/stats` `/history` `/leaderboard` `/season new`"),
        Field(
            "Study",
            lines(
                "`/simulate` plays up to a billion rounds",
                "`/odds` gives exact figures",
                "`/strategy` saves rules such as `split 8; stand 17+`",
                "`/challenge open` starts a contest",
            ),
        ),
        Field("Your data", "`/me export` `delete` `break`"),
    ],
)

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
