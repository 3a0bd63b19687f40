"""Who changed what on a server."""

from bot.render.post import Button, Post, Tone
from bot.render.presses import TurnLog
from bot.render.safe import bold
from bot.render.words import lines, moment
from bot.store.server_log import PAGE, Line


def log_post(page: list[Line], *, is_newest: bool) -> Post:
    def named(name: str | None) -> str:
        return "a member who deleted their data" if name is None else bold(name)

    if not page:
        return Post("Server log", "Nobody has changed anything yet.", tone=Tone.SLATE)
    entries = (f"{moment(it.at, 'f')} {named(it.actor)} {it.action.replace('{}', named(it.subject))}" for it in page)
    pager = [
        Button("Newer", TurnLog(page[0].number + PAGE), enabled=not is_newest),
        Button("Older", TurnLog(page[-1].number - 1), enabled=page[-1].number > 1),
    ]
    return Post(
        "Server log",
        lines(*entries),
        tone=Tone.SLATE,
        buttons=[pager] if page[0].number > PAGE or not is_newest else [],
    )
