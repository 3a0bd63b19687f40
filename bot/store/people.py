"""Who a player is, their breaks from play, and exporting or erasing all that is theirs."""

from hashlib import sha256
from typing import Any

from bot.store.sql import Sql

_THEIRS = "WHERE server = :server AND player = :player"
_EXPORTED = {
    "player": f"SELECT name, balance, held, last_bet, played, net FROM players {_THEIRS}",
    "ledger": f"SELECT entry, at, CAST(channel AS TEXT) AS channel, kind, wallet, held, house FROM ledger {_THEIRS}",
    "rounds": f"""SELECT nth, at, CAST(channel AS TEXT) AS channel, solo, season, rules_name(rules) AS rules,
        bet, insurance, moves, dealer, net, decisions, verdicts FROM seats CROSS JOIN rounds USING (server, round) {_THEIRS}""",
    "hands": f"SELECT nth, hand, cards, moves, status, stake, net, outcome FROM hands {_THEIRS}",
    "last_bets": f"SELECT CAST(channel AS TEXT) AS channel, solo, bet FROM last_bets {_THEIRS}",
    "strategies": f"SELECT name, text FROM strategies {_THEIRS}",
    "simulations": f"""SELECT at, version, rules_name(rules) AS rules, label, strategy,
        CAST(seed AS TEXT) AS seed, trace, wins, losses, pushes, net, exact_ev FROM simulations {_THEIRS}""",
    "entries": f"SELECT challenge, text, size, score, place, points FROM entries {_THEIRS}",
}


async def greet(db: Sql, server: int, player: int, name: str) -> None:
    """Make sure that a player has a row, under their current name."""
    await db.run(
        "INSERT INTO players (server, player, name) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name",
        [server, player, name],
    )


async def export(db: Sql, server: int, player: int) -> dict[str, list[dict[str, Any]]]:
    who = {"server": server, "player": player}
    return {part: [dict(row) for row in await db.run(query, who)] for part, query in _EXPORTED.items()}


async def erase(db: Sql, server: int, player: int) -> None:
    """Remove a player. Each ledger entry balances by itself, so the books still do without theirs."""
    who = {"server": server, "player": player}
    played = await db.value(f"SELECT json_group_array(round) FROM seats {_THEIRS}", who)
    await db.run(f"DELETE FROM players {_THEIRS}", who)
    await db.run("UPDATE challenges SET opener = NULL WHERE server = :server AND opener = :player", who)
    await db.run(
        """DELETE FROM rounds WHERE server = ? AND round IN (SELECT value FROM json_each(?))
        AND NOT EXISTS (SELECT 1 FROM seats WHERE (seats.server, seats.round) = (rounds.server, rounds.round))""",
        [server, played],
    )


async def break_ends(db: Sql, server: int, player: int, now: float) -> float | None:
    until: float | None = await db.value(
        "SELECT until FROM breaks WHERE server = ? AND mark = ? AND until > ?", [server, _mark(server, player), now]
    )
    return until


async def start_break(db: Sql, server: int, player: int, until: float) -> float:
    """When the break now ends. It can only be made longer."""
    ends: float = await db.value(
        """INSERT INTO breaks (server, mark, until) VALUES (?, ?, ?3)
        ON CONFLICT DO UPDATE SET until = max(until, ?3) RETURNING until""",
        [server, _mark(server, player), until],
    )
    return ends


async def forget_breaks(db: Sql, now: float) -> None:
    await db.run("DELETE FROM breaks WHERE until <= ?", [now])


def _mark(server: int, player: int) -> bytes:
    return sha256(f"break {server} {player}".encode()).digest()
