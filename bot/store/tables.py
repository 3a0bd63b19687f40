"""A room is a channel's table and everything around it. The database holds the only copy."""

from dataclasses import dataclass, field
from typing import Literal

from bot.store.codec import decode, encode
from bot.store.pricing import Decision
from bot.store.sql import Sql
from engine.rules import Rules
from engine.table import Table
from engine.view import RoundView


@dataclass(frozen=True, slots=True)
class TableSettings:
    """Bets are in whole chips, as a moderator types them. A table with no timer waits for ever."""

    min_bet: int = 10
    max_bet: int = 1000
    timer: int | None = 30
    pictures: bool = True
    hints: bool = True


@dataclass(frozen=True, slots=True)
class Notice:
    kind: Literal["new shoe", "reshuffle", "dry shoe", "void", "timeout", "top-up"]
    player: int | None = None
    fingerprint: str = ""


@dataclass(slots=True, repr=False)
class TableState:
    table: Table
    proof: str  # of the live shoe
    format: Literal[1] = 1
    revision: int = 0
    settings: TableSettings = field(default_factory=TableSettings)
    next_rules: Rules | None = None  # these two wait for the round in progress to end
    next_settings: TableSettings | None = None
    sealed: list[str] = field(default_factory=list)  # proofs of shoes retired during this round
    released: list[str] = field(default_factory=list)
    waiting: dict[int, int] = field(default_factory=dict)  # bets for the next round
    expected: list[int] = field(default_factory=list)  # who the next deal waits for
    first_bet_at: float = 0
    settled_at: float = 0
    deadline: float | None = None
    decisions: dict[int, list[Decision]] = field(default_factory=dict)
    hinted: list[int] = field(default_factory=list)  # who has seen a hint for the decision in front of them
    shown: RoundView | None = None  # the finished round that is still on the felt
    previous: RoundView | None = None  # the round before the one on the felt
    notices: list[Notice] = field(default_factory=list)

    @property
    def stakes(self) -> dict[int, int]:
        """What each player has on this table."""
        stakes = dict(self.waiting)
        for seat in self.table.round.seats if self.table.round else ():
            stakes[seat.player] = stakes.get(seat.player, 0) + seat.staked
        return stakes

    @property
    def people(self) -> set[int]:
        """Everyone whom the room mentions."""
        seated = {seat.player for round in (self.shown, self.previous) if round for seat in round.seats}
        noticed = {notice.player for notice in self.notices if notice.player is not None}
        return {*self.stakes, *self.expected, *seated, *noticed}


async def load(db: Sql, server: int, channel: int) -> tuple[TableState | None, int | None]:
    """A channel's room, and the message that shows it."""
    rows = await db.run("SELECT snapshot, message FROM rooms WHERE server = ? AND channel = ?", [server, channel])
    return (decode(rows[0]["snapshot"], TableState), rows[0]["message"]) if rows else (None, None)


async def save(db: Sql, server: int, channel: int, room: TableState) -> None:
    await db.run(
        """INSERT INTO rooms (server, channel, deadline, snapshot) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET deadline = excluded.deadline, snapshot = excluded.snapshot""",
        [server, channel, room.deadline, encode(room)],
    )


async def move_to(db: Sql, server: int, channel: int, message: int) -> None:
    """Note the message that shows a room. Ids grow with time, and the newest message is always the table."""
    await db.run(
        "UPDATE rooms SET message = max(coalesce(message, 0), ?) WHERE server = ? AND channel = ?",
        [message, server, channel],
    )


async def on_the_clock(db: Sql) -> list[tuple[int, int]]:
    return [(row[0], row[1]) for row in await db.run("SELECT server, channel FROM rooms WHERE deadline IS NOT NULL")]


async def mentioning(db: Sql, server: int, player: int) -> dict[int, TableState]:
    rows = await db.run(
        "SELECT channel, snapshot FROM rooms WHERE server = ? AND instr(snapshot, ?)", [server, str(player)]
    )
    rooms = {row["channel"]: decode(row["snapshot"], TableState) for row in rows}
    return {channel: room for channel, room in rooms.items() if player in room.people}
