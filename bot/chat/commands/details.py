"""The button behind an answer."""

from bot.chat.casino_client import Interaction
from bot.chat.feature import Feature, Handler
from bot.chat.reply import answering
from bot.render.details import read_details
from bot.render.presses import Press, ShowDetails


class Details(Feature):
    def handlers(self) -> dict[type[Press], Handler]:
        return {ShowDetails: self.show}

    async def show(self, interaction: Interaction, press: ShowDetails) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.show(read_details(await self.casino.details.find(reply.who.server, press.request)))
