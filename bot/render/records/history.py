"""A player's past rounds."""

from collections.abc import Iterator

from bot.casino.coach.verdicts import situation
from bot.casino.records.service import HISTORY_PAGE, History
from bot.render.post import Button, Field, Post
from bot.render.presses import TurnHistory
from bot.render.safe import bold
from bot.render.tables.hands import finished_dealer, hand_lines
from bot.render.words import command, counted, lines, moment, move_name
from bot.store.rounds import PastSeat, letters
from engine.cards import codes
from engine.chips import CHIP, chips, signed_chips
from engine.rule_text import write_rules
from engine.rules import is_blackjack, spot_of

MISTAKES_SHOWN = 3


def history_post(history: History) -> Post:
    last = history.seats[0].nth
    newer, older = last + HISTORY_PAGE, max(last - HISTORY_PAGE, 0)
    pager = [
        Button("Newer", TurnHistory(history.player, newer), enabled=last < history.newest),
        Button("Older", TurnHistory(history.player, older), enabled=older > 0),
    ]
    return Post(
        "History",
        f"{bold(history.name)} has played {counted(history.newest, 'round')}.",
        [_round(past) for past in history.seats],
        buttons=[pager] if history.newest > HISTORY_PAGE else [],
    )


def replay_command(past: PastSeat) -> str:
    rules, seat = write_rules(past.rules), past.seat
    return command("replay", rules=rules, cards=codes(past.dealt), moves=letters(seat.moves), bet=seat.bet // CHIP)


def _round(past: PastSeat) -> Field:
    seat, dealer = past.seat, spot_of(past.rules, tuple(card.value for card in past.dealer))
    moves = ", ".join(move_name(move).lower() for move in seat.moves)
    return Field(
        f"Round {past.nth:,}: bet {chips(seat.bet)}, net {signed_chips(seat.net)}",
        lines(
            *hand_lines(seat, over=True),
            finished_dealer(past.dealer, dealer.total, blackjack=is_blackjack(past.rules, dealer)),
            moves and f"Moves: {moves}",
            *_verdicts(past),
            moment(past.at, "f"),
            f"`{replay_command(past)}`" if past.alone else "",
        ),
    )


def _verdicts(past: PastSeat) -> Iterator[str]:
    if not past.decisions:
        return
    if past.verdicts is None:
        yield "Coach: not priced yet."
        return
    judged = sorted(zip(past.decisions, past.verdicts, strict=True), key=lambda pair: -pair[1].cost)
    if any(made.timed_out for made in past.decisions):
        yield "Time ran out, and the moves that the table made for you are not judged."
    elif not judged[0][1].cost:
        yield "Coach: well played."
    for made, verdict in judged[:MISTAKES_SHOWN]:
        if verdict.cost and not made.timed_out:
            better, cost = move_name(verdict.basic).lower(), verdict.cost * past.seat.bet / CHIP
            yield f"Coach: on {situation(past.rules, made)}, {better}. {move_name(made.move)} cost {cost:,.2f}."
