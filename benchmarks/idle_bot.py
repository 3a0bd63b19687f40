"""The ceiling for presses a second: a discord.py bot that answers each press with an edit and does nothing else."""

import os

import discord
from discord import ui


class Stand(ui.DynamicItem[ui.Button], template="stand"):
    def __init__(self) -> None:
        super().__init__(ui.Button(label="Stand", custom_id="stand"))

    @classmethod
    async def from_custom_id(cls, *_: object) -> "Stand":
        return cls()

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(content="Pressed", view=one_button())


def one_button() -> ui.View:
    return ui.View(timeout=None).add_item(Stand())


client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def blackjack(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("Ready", view=one_button())


if __name__ == "__main__":
    client.add_dynamic_items(Stand)
    client.run(os.environ["DISCORD_TOKEN"])
