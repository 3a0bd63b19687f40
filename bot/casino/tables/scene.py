"""All that a table's message shows. It is built from the view, so it holds no secret."""

from dataclasses import dataclass, replace

from bot.casino.tables.proofs import fingerprint
from bot.store.tables import Notice, TableSettings, TableState
from bot.store.wallets import Wallet
from engine.rules import Rules
from engine.view import RoundView, TableView, view


@dataclass(frozen=True, slots=True)
class Scene:
    server: int
    channel: int
    message: int | None
    revision: int
    number: int  # of the round in progress, or else of the last one
    view: TableView  # between rounds, it shows the last one
    previous: RoundView | None
    settings: TableSettings
    next_rules: Rules | None
    next_settings: TableSettings | None
    waiting: dict[int, int]
    awaited: list[int]
    deadline: float | None
    notices: list[Notice]
    names: dict[int, str]
    balances: dict[int, int]
    fingerprint: str
    released: list[str]  # proofs of the last shoe, or shoes, to be retired

    @property
    def live(self) -> RoundView | None:
        round = self.view.round
        return round if round and not round.over else None


def scene_of(server: int, channel: int, message: int | None, room: TableState, wallets: dict[int, Wallet]) -> Scene:
    seen = view(room.table)
    return Scene(
        server=server,
        channel=channel,
        message=message,
        revision=room.revision,
        number=room.table.number,
        view=seen if seen.round else replace(seen, round=room.shown),
        previous=room.previous,
        settings=room.settings,
        next_rules=room.next_rules,
        next_settings=room.next_settings,
        waiting=room.waiting,
        awaited=[player for player in room.expected if player not in room.waiting],
        deadline=room.deadline,
        notices=room.notices,
        names={player: wallet.name for player, wallet in wallets.items()},
        balances={player: wallet.balance for player, wallet in wallets.items()},
        fingerprint=fingerprint(room.proof),
        released=room.released,
    )
