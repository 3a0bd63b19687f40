"""All that a command may know of the client: that it has the casino."""

import discord
from discord.ext import commands

from bot.casino.services import Casino


class CasinoClient(commands.AutoShardedBot):
    casino: Casino


Interaction = discord.Interaction[CasinoClient]
