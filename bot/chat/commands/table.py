"""The table itself: bringing it back, its rules, its settings and its shoe."""

from discord import app_commands
from discord.app_commands import Range

from bot.casino.amounts import MOST_BET
from bot.casino.tables.scene import Scene
from bot.casino.tables.service import table_of
from bot.chat.casino_client import Interaction
from bot.chat.feature import Feature, Handler, RuleText, typed_rules
from bot.chat.reply import Reply, answering
from bot.chat.suggestions import suggest_rules
from bot.render.presses import Press, ShowTable, Verify
from bot.render.tables.house_rules import rules_post, settings_post, shoe_post


class TableCommands(Feature):
    table = app_commands.Group(name="table", description="This channel's table")

    def handlers(self) -> dict[type[Press], Handler]:
        return {Verify: self.verify, ShowTable: self.bring_down}

    @table.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel."""
        await self.bring_down(interaction)

    async def bring_down(self, interaction: Interaction, _: ShowTable | None = None) -> None:
        async with answering(interaction) as reply:
            await self.table_messages.answer(reply, await self._look(reply))

    @table.command()
    @app_commands.describe(rules="A preset and any changes, such as: vegas decks=2. Needs Manage Channels")
    @app_commands.autocomplete(rules=suggest_rules)
    async def rules(self, interaction: Interaction, rules: RuleText | None = None) -> None:
        """Show the rules, or change them from the next round on."""
        async with answering(interaction) as reply:
            if rules:
                who = reply.require("manage_channels", to="change the table's rules")
                await reply.show(
                    rules_post(await self.casino.tables.set_rules(who, typed_rules(reply, rules)), changed=True)
                )
                await self.table_messages.redraw(await self._look(reply))
            else:
                await reply.show(rules_post(await self._look(reply), changed=False))

    @table.command()
    @app_commands.describe(
        min_bet="1 to 1,000 chips",
        max_bet="Up to 10,000 chips",
        timer="10 to 300 seconds for a move, while others are waiting",
        pictures="Draw the table",
        hints="Allow hints",
    )
    async def settings(
        self,
        interaction: Interaction,
        min_bet: Range[int, 1, 1000] | None = None,
        max_bet: Range[int, 1, MOST_BET] | None = None,
        timer: Range[int, 10, 300] | None = None,
        pictures: bool | None = None,
        hints: bool | None = None,
    ) -> None:
        """Show the table's settings, or change them with Manage Channels."""
        given = {"min_bet": min_bet, "max_bet": max_bet, "timer": timer, "pictures": pictures, "hints": hints}
        async with answering(interaction) as reply:
            if changes := {name: value for name, value in given.items() if value is not None}:
                who = reply.require("manage_channels", to="change the table's settings")
                await reply.show(settings_post(await self.casino.tables.set_settings(who, **changes), changed=True))
                await self.table_messages.redraw(await self._look(reply))
            else:
                await reply.show(settings_post(await self._look(reply), changed=False))

    @app_commands.command()
    async def shoe(self, interaction: Interaction) -> None:
        """The cards left, the discards, and proof that the last shoe was honest."""
        async with answering(interaction) as reply:
            await reply.show(shoe_post(await self._look(reply)))

    async def verify(self, interaction: Interaction, press: Verify) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.show(shoe_post(await self._look(reply, solo=press.solo)))

    async def _look(self, reply: Reply, *, solo: bool = False) -> Scene:
        return await self.casino.tables.look(table_of(reply.who, solo=solo))
