"""Menus and pagers edit their message for its owner, and give anyone else a private copy."""

from contextlib import AbstractAsyncContextManager
from typing import Any

from bot.chat.casino_client import Interaction
from bot.chat.reply import Reply, answering
from bot.render.presses import Choose, read_press


def browsing(interaction: Interaction, owner: int = 0) -> AbstractAsyncContextManager[Reply]:
    """`owner` is what a pager's button says. A menu has its own, and the first release's buttons have none."""
    data: Any = interaction.data
    if isinstance(menu := read_press(data["custom_id"]), Choose):
        owner = menu.owner
    message = interaction.message
    private = bool(message and message.flags.ephemeral)
    if not owner and message and message.interaction_metadata:
        owner = message.interaction_metadata.user.id
    in_place = private or owner == interaction.user.id
    return answering(interaction, private=private or not in_place, in_place=in_place)
