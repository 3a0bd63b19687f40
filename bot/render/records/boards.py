"""Leaderboards."""

from bot.casino.challenges.scoring import POINTS_FOR_BEATING, POINTS_FOR_TYING
from bot.casino.records.service import Board
from bot.render.post import Button, Post, Tone
from bot.render.presses import OpenBoard, Press, pack_rules
from bot.render.safe import bold, plain
from bot.render.words import counted, edge, lines, ordinal, paragraphs, period_name, rules_name, share
from bot.store.boards import FEWEST_DECISIONS, FEWEST_ROUNDS, BoardName, Standing
from bot.store.simulations import COST_OF_A_RULE
from engine.chips import signed_chips

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_UNRANKED = "Twisted rules and 2:1 blackjacks do not count."
_METHODS: dict[BoardName, str] = {
    "winnings": f"Net chips, without top-ups. {_UNRANKED}",
    "win-rate": f"Ranked by the low end of the 95% interval, from {FEWEST_ROUNDS} rounds on. {_UNRANKED}",
    "accuracy": f"The mean cost of a decision, from {FEWEST_DECISIONS} on. Hints and timeouts are left out.",
    "simulations": f"Each member's best flat-bet strategy: exact EV, less {100 * COST_OF_A_RULE:g} points a rule.",
    "challenges": f"{POINTS_FOR_BEATING} points for each entrant beaten, and {POINTS_FOR_TYING} for each one tied.",
}


def board_post(board: Board, asker: str) -> Post:
    own = board.own
    if own is None:
        place = f"{bold(asker)} is not on this board yet."
    else:
        place = f"{bold(asker)} is {ordinal(own.place)} of {own.of:,}."
        place = place if own in board.lines else lines(place, _line(board.name, own))
    return Post(
        f"{board.name.capitalize()}: {period_name(board.period)}",
        paragraphs(
            f"Under {rules_name(board.rules)}" if board.name == "simulations" else "",
            lines(*(_line(board.name, standing) for standing in board.lines)),
            place if board.lines else "Nobody is on this board yet.",
        ),
        footer=_METHODS[board.name] + (f" Page {board.page + 1} of {board.pages}." if board.pages > 1 else ""),
        tone=Tone.GOLD,
        buttons=_pager(board),
    )


def open_board(board: Board, page: int | None = None) -> Press:
    return OpenBoard(board.name, board.period.name, board.period.season, pack_rules(board.rules), page)


def place_mark(place: int) -> str:
    # Discord would renumber lines that start as a list does, and places can be shared.
    return MEDALS.get(place, ordinal(place))


def _line(board: BoardName, it: Standing) -> str:
    match board:
        case "winnings":
            score, detail = signed_chips(int(it.score)), counted(it.amount, "round")
        case "win-rate":
            score, detail = f"at least {it.score:.1%}", f"won {share(it.detail, it.amount)} of {it.amount:,} rounds"
        case "accuracy":
            score, detail = f"{-it.score:z.2%} of a bet", f"{it.amount:,} decisions, {it.detail:.0%} hinted"
        case "simulations":
            score, detail = edge(it.score), f"{plain(it.detail)}, {counted(it.amount, 'rule')}"
        case "challenges":
            score, detail = counted(int(it.score), "point"), f"won {it.detail:,} of {it.amount:,}"
    return f"{place_mark(it.place)} {bold(it.name)} {score} · {detail}"


def _pager(board: Board) -> list[list[Button]]:
    if board.pages == 1:
        return []
    back = Button("Previous", open_board(board, max(board.page - 1, 0)), enabled=board.page > 0)
    return [[back, Button("Next", open_board(board, board.page + 1), enabled=board.page + 1 < board.pages)]]
