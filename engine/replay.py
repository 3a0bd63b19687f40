"""One round on given cards and moves."""

import re
from random import Random

from engine.cards import BlackjackCards, Card
from engine.events import Settled, Voided
from engine.moves import LETTERS, Action, Deal, Move, Play
from engine.play import step
from engine.refusal import IllegalMove, Refusal, listed, quote
from engine.rules import Rules
from engine.table import Table
from engine.view import RoundView, view

PLAYER = 1


def read_moves(text: str) -> list[Move]:
    """Moves as letters, apart or run together, or as whole words."""
    moves = []
    for word in re.findall(r"[^\s,]+", text):
        if word.lower() in tuple(Move):
            moves.append(Move(word.lower()))
        elif set(word.upper()) <= LETTERS.keys():
            moves += [LETTERS[letter] for letter in word.upper()]
        else:
            raise Refusal(f"{quote(word)} is not a move. Moves are {listed(LETTERS, 'and')}.")
    return moves


def replay(rules: Rules, cards: list[Card], moves: list[Move], bet: int) -> RoundView:
    """Play a round for one seat. Insurance is declined unless the next move answers it."""
    table = Table(rules, BlackjackCards.of(cards), BlackjackCards(1))
    action: Action = Deal({PLAYER: bet})
    used = 0
    while True:
        try:
            table, events = step(table, action, Random(0))
        except IllegalMove as error:
            raise IllegalMove(f"Move {used} ({moves[used - 1]}) is illegal. {error}" if used else str(error)) from None
        for event in events:
            if isinstance(event, Voided):
                raise Refusal(f"The round needs more cards than the {len(cards)} given.")
            if isinstance(event, Settled):
                if used < len(moves):
                    raise Refusal(f"The round was over before move {used + 1} ({moves[used]}).")
                return event.round
        round = view(table).round
        assert round is not None
        move = moves[used] if used < len(moves) else None
        if round.insuring and move not in (Move.INSURE, Move.DECLINE):
            action = Play(PLAYER, Move.DECLINE)
        elif move is None:
            seat = round.seats[0]
            raise Refusal(f"A move is missing: the hand at {seat.playing.total} must {listed(seat.legal)}.")
        else:
            action, used = Play(PLAYER, move), used + 1
