"""A moderator's tools. Discord hides them from other members, and each checks for itself as well."""

import discord
from discord import app_commands

from bot.chat.casino_client import Interaction
from bot.chat.feature import Feature, Handler, RuleText, typed_rules
from bot.chat.reply import answering
from bot.chat.suggestions import suggest_rules
from bot.chat.table_options import SETTINGS_HELP, MaxBet, MinBet, Timer
from bot.render.presses import Press, TurnLog
from bot.render.records.server_log import log_post
from bot.render.tables.house_rules import defaults_post
from bot.store.choices import Choices


class Server(Feature):
    server = app_commands.Group(
        name="server", description="Tools for moderators", default_permissions=discord.Permissions(manage_guild=True)
    )

    def handlers(self) -> dict[type[Press], Handler]:
        return {TurnLog: self.turn_log}

    @server.command()
    @app_commands.describe(
        rules="A preset and any changes, such as: vegas decks=2", **SETTINGS_HELP, locked="Stop channels from differing"
    )
    @app_commands.autocomplete(rules=suggest_rules)
    async def defaults(
        self,
        interaction: Interaction,
        rules: RuleText | None = None,
        min_bet: MinBet | None = None,
        max_bet: MaxBet | None = None,
        timer: Timer | None = None,
        pictures: bool | None = None,
        hints: bool | None = None,
        solo: bool | None = None,
        locked: bool | None = None,
    ) -> None:
        """Show or change what every table uses until its channel says otherwise."""
        async with answering(interaction, private=True) as reply:
            who, tables = reply.require("manage_guild", to="see the server's defaults"), self.casino.tables
            game = typed_rules(reply, rules) if rules else None
            changes = Choices(game, min_bet, max_bet, timer, pictures, hints, solo, locked)
            setup = await (tables.set_defaults(who, changes) if changes.made else tables.setup(who, whole_server=True))
            await reply.show(defaults_post(setup, changed=bool(changes.made)))

    @server.command()
    async def log(self, interaction: Interaction) -> None:
        """Who changed what, and when."""
        await self.turn_log(interaction, None)

    async def turn_log(self, interaction: Interaction, press: TurnLog | None) -> None:
        async with answering(interaction, private=True, in_place=press is not None) as reply:
            who = reply.require("manage_guild", to="read the server's log")
            page, is_newest = await self.casino.records.log(who.server, press.last if press else None)
            await reply.show(log_post(page, is_newest=is_newest))
