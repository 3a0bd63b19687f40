"""Telling Discord about the commands, only when they have changed, and the link that invites the bot."""

import logging
from typing import Any

import discord
from discord import app_commands

from engine.refusal import Refusal

log = logging.getLogger(__name__)

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
# Discord adds keys of its own and leaves out those at their defaults, so only these are compared.
_COMPARED = ("name", "type", "description", "required", "autocomplete", "value", "min_value", "max_value", "max_length")


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE_PERMISSIONS)


async def is_synced(tree: app_commands.CommandTree[Any], dev_guild: int | None) -> bool:
    client, application = tree.client, tree.client.application_id
    try:
        theirs = await (
            client.http.get_guild_commands(application, dev_guild)
            if dev_guild
            else client.http.get_global_commands(application)
        )
    except (discord.Forbidden, discord.NotFound):
        raise Refusal(
            f"The bot is not in the server that UPCARD_DEV_GUILD names, so invite it with {invite_link(client)} first."
        ) from None
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    return {it["name"]: _essence(it) for it in theirs} == {it["name"]: _essence(it) for it in ours}


async def sync_if_changed(tree: app_commands.CommandTree[Any], dev_guild: int | None) -> None:
    if await is_synced(tree, dev_guild):
        log.info("The commands are up to date")
        return
    guild = discord.Object(dev_guild) if dev_guild else None
    if guild:
        tree.copy_global_to(guild=guild)
    log.info("Synced %d commands", len(await tree.sync(guild=guild)))


def _essence(node: dict[str, Any]) -> dict[str, Any]:
    parts = {key: [_essence(part) for part in node.get(key) or ()] for key in ("options", "choices")}
    return {key: node[key] for key in _COMPARED if node.get(key) not in (None, False)} | parts
