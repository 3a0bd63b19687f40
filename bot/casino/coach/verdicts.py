"""What a move is worth on the cards that are really left. The coach is given only what the player can see."""

from dataclasses import dataclass
from functools import lru_cache

from bot.casino.coach.luck import sums_of
from bot.store.periods import keys_at
from bot.store.pricing import Decision, Habit, Priced, Verdict
from bot.store.rounds import PastSeat
from engine.moves import Move
from engine.rules import Rules, add_card, legal_moves, spot_of
from engine.strategy.builtins import built_in
from engine.totals import ACE, VALUES, value_name
from engine.view import SeatView, TableView

NEGLIGIBLE = 1e-9
INSURANCE = (Move.INSURE, Move.DECLINE)


@dataclass(frozen=True, slots=True)
class Hint:
    seat: SeatView
    situation: str
    values: dict[Move, float]  # in bets, best first
    affordable: tuple[Move, ...]
    basic: Move
    bust_chance: float  # of the hand, on one more card
    dealer_bust_chance: float
    ten_chance: float
    charlie: int = 0  # how many cards win without a bust, if any number does

    @property
    def best(self) -> Move:
        return next(move for move in self.values if move in self.affordable)


def hint(seen: TableView, player: int, balance: int) -> Hint:
    from engine.odds.analyzer import dealer_bust_chance

    assert seen.round is not None
    seat = seen.round.seat(player)
    assert seat is not None
    rules, unseen, upcard = seen.rules, seen.unseen, seen.round.dealer[0].value
    hand, affordable = tuple(card.value for card in seat.playing.cards), seat.affordable(balance)
    decision = Decision(affordable[0], affordable, hand, len(seat.hands), upcard, unseen)
    values = _values(rules, decision)
    return Hint(
        seat=seat,
        situation=situation(rules, decision),
        values=dict(sorted(values.items(), key=lambda item: -item[1])),
        affordable=affordable,
        basic=basic_move(rules, decision),
        bust_chance=bust_chance(rules, hand, unseen),
        dealer_bust_chance=dealer_bust_chance(rules, unseen, upcard),
        ten_chance=unseen[-1] / sum(unseen),
        charlie=rules.charlie,
    )


def price(past: PastSeat) -> Priced:
    bet = past.seat.bet
    verdicts = [_judge(past.rules, decision) for decision in past.decisions]
    habits = [
        Habit(situation(past.rules, made), made.move, it.basic, 1, bet * it.cost)
        for made, it in zip(past.decisions, verdicts, strict=True)
        if it.cost
    ]
    where = past.server, past.channel, past.seat.player, past.nth, past.round
    edge = bet * basic_ev(past.rules)
    cards = sums_of(past, edge, verdicts)
    return Priced(*where, keys_at(past.at, past.season), bet, edge, past.decisions, verdicts, habits, cards)


@lru_cache(maxsize=256)
def basic_ev(rules: Rules) -> float:
    from engine.odds.analyzer import strategy_ev

    return strategy_ev(rules, built_in("basic", rules))


def bust_chance(rules: Rules, hand: tuple[int, ...], unseen: tuple[int, ...]) -> float:
    """On one more card."""
    total = spot_of(rules, hand).total
    return sum(left for value, left in zip(VALUES, unseen, strict=True) if add_card(rules, total, value).bust) / sum(
        unseen
    )


def situation(rules: Rules, decision: Decision) -> str:
    """Where on a chart a decision was made: "hard 16 vs 10"."""
    if decision.move in INSURANCE:
        return "insurance"
    spot = spot_of(rules, decision.hand)
    moves = legal_moves(rules, spot) if Move.PLAY_ON in decision.affordable else decision.affordable
    total, paired = spot.total, Move.SPLIT in moves
    pair = "aces" if decision.hand[0] == ACE else f"{decision.hand[0]}s"
    hand = f"pair of {pair}" if paired else f"{'soft' if total.soft else 'hard'} {total.points}"
    return f"{hand} vs {value_name(decision.upcard)}"


def _judge(rules: Rules, decision: Decision) -> Verdict:
    basic = basic_move(rules, decision)
    if decision.timed_out:  # the clock made this move, so whatever it cost is luck
        return Verdict(basic, 0.0, 0.0)
    values = _values(rules, decision)
    better = max(values[basic], values[decision.move])
    cost, unused = better - values[decision.move], max(values[move] for move in decision.affordable) - better
    return Verdict(basic, cost if cost > NEGLIGIBLE else 0.0, unused if unused > NEGLIGIBLE else 0.0)


def _values(rules: Rules, decision: Decision) -> dict[Move, float]:
    from engine.odds.analyzer import early_offer_values, insurance_value, move_values

    if decision.move in INSURANCE:
        return {Move.DECLINE: 0.0, Move.INSURE: insurance_value(rules, decision.unseen)}
    if Move.PLAY_ON in decision.affordable:
        return early_offer_values(rules, decision.unseen, decision.hand, decision.upcard)
    return move_values(rules, decision.unseen, decision.hand, decision.upcard, decision.hands)


def basic_move(rules: Rules, decision: Decision) -> Move:
    spot = spot_of(rules, decision.hand, decision.hands)
    return built_in("basic", rules).choose(spot, decision.upcard, decision.affordable)
