"""What a newly priced seat adds to the fairness totals."""

from msgspec.structs import astuple

from bot.store.fairness_sums import Sums, seat_sums
from bot.store.pricing import Verdict
from bot.store.rounds import PastSeat


def sums_of(past: PastSeat, edge: float, verdicts: list[Verdict]) -> Sums:
    dealer = tuple(card.value for card in past.dealer)
    hands = [tuple(card.value for card in hand.cards) for hand in past.seat.hands]
    surplus = (past.seat.net - edge) / past.seat.bet + sum(verdict.cost for verdict in verdicts)
    return seat_sums(past.rules, past.seats, dealer, hands, [astuple(made) for made in past.decisions], surplus)
