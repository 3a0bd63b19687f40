"""Putting chosen cards on top of a stored shoe."""

from dataclasses import replace

from bot.casino.tables.proofs import write_proof
from bot.store import tables
from engine.cards import BlackjackCards, read_cards


async def stack(casino, server, channel, text, *, leave=None):
    """The shoe keeps its own cards, in another order. With `leave`, all but so many go to the discard pile."""
    await casino.tables.look(server, channel)

    async def work(db):
        room, _ = await tables.load(db, server, channel)
        rest, top = [*room.table.shoe, *room.table.discards], []
        for wanted in read_cards(text):
            top.append(wanted if wanted in rest else next(card for card in rest if card.rank == wanted.rank))
            rest.remove(top[-1])
        order, size = top + rest, leave or len(room.table.shoe)
        shoe, discards = BlackjackCards.of(order[:size]), BlackjackCards.of(order[size:])
        room.table = replace(room.table, shoe=shoe, discards=discards)
        room.proof = write_proof(shoe, casino.runtime.rng)
        await tables.save(db, server, channel, room)

    await casino.runtime.store.write(work)


async def turn_over(casino, server, channel):
    """Swap the hole card for one of another value, and reverse the shoe."""

    async def work(db):
        room, _ = await tables.load(db, server, channel)
        shoe, (upcard, hole) = list(room.table.shoe)[::-1], room.table.round.dealer
        place = next(place for place, card in enumerate(shoe) if card.value != hole.value)
        hole, shoe[place] = shoe[place], hole
        round = replace(room.table.round, dealer=BlackjackCards.of([upcard, hole]))
        room.table = replace(room.table, shoe=BlackjackCards.of(shoe), round=round)
        await tables.save(db, server, channel, room)

    await casino.runtime.store.write(work)
