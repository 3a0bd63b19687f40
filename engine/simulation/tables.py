"""The automaton numbered and written out as the arrays that the kernel reads."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules
from engine.simulation import layout
from engine.simulation.automaton import Automaton, Position, Stage
from engine.simulation.decisions import Decisions
from engine.simulation.layout import EVEN, GAME, PARKED, Record, blank
from engine.strategy.model import Strategy
from engine.totals import ACE, VALUES

T = TypeVar("T", bound=Hashable)

START = Position(Stage.OVER)
FACE_DOWN, HOLE_UNSEEN, ALL_SEEN, DETOUR = range(4)


class Tables(NamedTuple):
    game: Record
    transitions: NDArray[np.uint16]  # the next state, by band, state and card, laid flat


@lru_cache(maxsize=16)
def tables_for(rules: Rules, strategy: Strategy) -> Tables:
    decisions = Decisions(strategy)
    graph = _Graph(rules, Automaton(rules, decisions))
    game = blank(GAME)
    game["full_shoe"] = np.cumsum(rules.full_shoe)
    game["reshuffle_point"] = rules.reshuffle_point
    game["bands"], game["lowest_count"] = len(decisions.counts), decisions.counts[0]
    game["tags"] = strategy.tags or 0
    game["units"][: len(decisions.units)] = decisions.units
    states = _number_states(graph, game)
    _write_splits(graph, states, game)
    return Tables(game, _transitions(graph, states, game))


class _Graph:
    """Every position that a round can reach, each found by its place in `positions`."""

    def __init__(self, rules: Rules, automaton: Automaton) -> None:
        self.positions: list[Position] = []
        self.outcomes: list[list[int]] = []  # what some card leads to, in each band
        self.rows: dict[int, list[int]] = {}  # each card's outcome, from a position that waits for one
        self.split_hands: dict[int, list[int]] = {}  # where a split leads, when it makes 2, 3 … hands
        self.dealer_turns: dict[int, list[int]] = {}  # where it leads in the end, without and with a live hand
        self._automaton = automaton
        self._places: dict[Position, int] = {}
        self._outcomes: dict[Position, int] = {}
        self._place(START)
        for place, at in enumerate(self.positions):
            if at.stage is Stage.SPLIT:
                hands = range(2, rules.hands + 1)
                self.split_hands[place] = [self._place(automaton.split_hand(at.dealer, at.card, n)) for n in hands]
                turns = [automaton.after_split_hands(at.dealer, needed) for needed in (False, True)]
                self.dealer_turns[place] = [self._place(turn) for turn in turns]
            elif _kind(at) != DETOUR:
                self.rows[place] = [self._outcome(automaton.after(at, card)) for card in VALUES]

    def _place(self, at: Position) -> int:
        place = self._places.setdefault(at, len(self.positions))
        if place == len(self.positions):
            self.positions.append(at)
        return place

    def _outcome(self, at: Position) -> int:
        outcome = self._outcomes.setdefault(at, len(self.outcomes))
        if outcome == len(self.outcomes):
            self.outcomes.append([self._place(decided) for decided in self._automaton.decide(at)])
        return outcome


def _kind(at: Position) -> int:
    if at.stage >= Stage.SPLIT:
        return DETOUR
    if at.stage is Stage.PEEK:
        return FACE_DOWN
    return HOLE_UNSEEN if at.dealer.hole else ALL_SEEN


def _number_states(graph: _Graph, game: Record) -> NDArray[np.uint16]:
    """Each position's state: a finished round's is its net, and the rest are sorted by kind."""
    states = [EVEN + at.net for at in graph.positions]
    kinds: list[list[int]] = [[] for _ in range(DETOUR + 1)]
    for place, at in enumerate(graph.positions):
        if at.stage is not Stage.OVER:
            kinds[_kind(at)].append(place)
    following = PARKED + 1
    for places, boundary in zip(kinds, ("first_face_up", "first_all_seen", "first_detour", "states"), strict=True):
        for state, place in enumerate(places, following):
            states[place] = state
        game[boundary] = following = following + len(places)
    return np.array(states, np.uint16)


def _transitions(graph: _Graph, states: NDArray[np.uint16], game: Record) -> NDArray[np.uint16]:
    table = np.full((game["bands"], game["states"], len(VALUES)), PARKED, np.uint16)
    outcomes = states[np.array(graph.outcomes)].T
    table[:, states[list(graph.rows)]] = outcomes[:, np.array(list(graph.rows.values()))]
    # However a round ended, the next one starts in the same way.
    table[:, :PARKED] = table[:, [EVEN]]
    return table.ravel()


def _write_splits(graph: _Graph, states: NDArray[np.uint16], game: Record) -> None:
    detours = {place: at for place, at in enumerate(graph.positions) if _kind(at) == DETOUR}
    dealers = _numbered(at.dealer for at in detours.values())
    claims = _numbered(at.claim for at in detours.values() if at.stage is Stage.SPLIT_HAND_OVER)
    for claim, number in claims.items():
        game["claims"][number], game["needs_dealer"][number] = claim
    for place, at in detours.items():
        dealer = dealers[at.dealer]
        if at.stage is Stage.SPLIT:
            detour = layout.SPLIT, dealer, at.card - ACE
            hands = states[graph.split_hands[place]]
            game["split_hands"][dealer, at.card - ACE, 1 : 1 + len(hands)] = hands
            game["dealer_turns"][dealer] = states[graph.dealer_turns[place]]
        elif at.stage is Stage.SPLIT_HAND_OVER:
            detour = layout.SPLIT_HAND_OVER, dealer, claims[at.claim]
        else:
            detour = layout.SPLIT_ROUND_OVER, at.ending, at.net
        game["detours"][states[place] - game["first_detour"]] = detour


def _numbered(things: Iterable[T]) -> dict[T, int]:
    return {thing: number for number, thing in enumerate(dict.fromkeys(things))}
