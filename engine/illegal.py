"""Why a move was refused, in words. `open_moves` alone decides whether it is."""

from engine.moves import Move
from engine.refusal import listed
from engine.rules import DOUBLE_ON, Rules, Spot, offered_moves
from engine.table import Seat, spot

NO_ROUND = "No round is being played, so place a bet first."
NOT_SEATED = "You have no hand in this round, so place a bet to join the next one."

_NAMES = {Move.DOUBLE: "doubling", Move.SPLIT: "splitting", Move.SURRENDER: "surrender"}


def why_not(rules: Rules, seat: Seat, insuring: bool, move: Move) -> str:
    if move not in offered_moves(rules):
        return f"These rules have no {_NAMES.get(move, 'insurance')}."
    if insuring and seat.moves:
        return "You have answered on insurance, and play goes on when the others have."
    if insuring:
        return "The dealer shows an ace, so take or decline insurance first."
    if move in (Move.INSURE, Move.DECLINE):
        return "Insurance is only offered against an ace, before anyone plays."
    if seat.active is None:
        return "Your hand is finished, and the round ends when the others' are."
    return _why_not_on(rules, spot(rules, seat.hands[seat.active].cards, len(seat.hands)), move)


def _why_not_on(rules: Rules, held: Spot, move: Move) -> str:
    if held.split_ace:
        return "A split ace gets one card, so you can only stand or split again."
    if move is Move.SURRENDER:
        return "You can only surrender as your first move."
    if not held.two_cards:
        return f"You can only {move} on your first two cards."
    if move is Move.SPLIT:
        return f"You can't split to more than {rules.hands} hands." if held.pair else "You can only split a pair."
    if held.total.points not in DOUBLE_ON[rules.double]:
        return f"You can only double on {listed(map(str, DOUBLE_ON[rules.double]))}, and you have {held.total}."
    return "These rules have no doubling after a split."
