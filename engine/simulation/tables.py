"""The automaton numbered and written out as the arrays that the kernel reads."""

from collections.abc import Hashable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.rules import Rules
from engine.simulation.automaton import Automaton, Claim, Position, Stage
from engine.simulation.books import Books, every_books
from engine.simulation.decisions import Decisions
from engine.simulation.graph import Graph
from engine.simulation.layout import DEAD_HAND, EVEN, GAME, LIVE_HAND, PARKED, SPLIT_END, SPLIT_STEP, Record, blank
from engine.strategy.model import Strategy
from engine.totals import ACE, VALUES

T = TypeVar("T", bound=Hashable)
States = NDArray[np.uint16]


class Tables(NamedTuple):
    game: Record
    transitions: States  # the next state, by band, state and card, laid flat


class _Kind(IntEnum):
    """The kinds of state that the kernel tells apart."""

    OVER = 0
    FACE_DOWN = 1
    HOLE_UNSEEN = 2
    ALL_SEEN = 3
    SPLIT_STEP = 4
    SPLIT_END = 5


_KINDS = {
    Stage.OVER: _Kind.OVER,
    Stage.PEEK: _Kind.FACE_DOWN,
    Stage.SPLIT: _Kind.SPLIT_STEP,
    Stage.SPLIT_HAND_OVER: _Kind.SPLIT_STEP,
    Stage.SPLIT_ROUND_OVER: _Kind.SPLIT_END,
}


@lru_cache(maxsize=16)
def tables_for(rules: Rules, strategy: Strategy) -> Tables:
    decisions = Decisions(strategy)
    graph = Graph(rules, Automaton(rules, decisions))
    game = blank(GAME)
    game["full_shoe"] = np.cumsum(rules.full_shoe)
    game["reshuffle_point"] = rules.reshuffle_point
    game["bands"], game["lowest_count"] = len(decisions.counts), decisions.counts[0]
    game["tags"] = strategy.tags or 0
    game["units"][: len(decisions.units)] = decisions.units
    states = _number_states(game, graph)
    _write_detours(game, graph, states)
    _write_books(game, graph, states, every_books(rules))
    return Tables(game, _transitions(game, graph, states))


def _number_states(game: Record, graph: Graph) -> States:
    """Each position's state: a finished round's holds its net, and the others are sorted by kind."""
    places: dict[_Kind, list[int]] = {kind: [] for kind in _Kind}
    for place, at in enumerate(graph.positions):
        places[_KINDS.get(at.stage, _Kind.HOLE_UNSEEN if at.dealer.hole else _Kind.ALL_SEEN)].append(place)
    game["first_face_up"] = PARKED + 1 + len(places[_Kind.FACE_DOWN])
    game["first_all_seen"] = game["first_face_up"] + len(places[_Kind.HOLE_UNSEEN])
    game["states"] = game["first_all_seen"] + len(places[_Kind.ALL_SEEN])
    firsts = {
        _Kind.FACE_DOWN: PARKED + 1,
        _Kind.HOLE_UNSEEN: game["first_face_up"],
        _Kind.ALL_SEEN: game["first_all_seen"],
        _Kind.SPLIT_STEP: SPLIT_STEP,
        _Kind.SPLIT_END: SPLIT_END,
    }
    states = np.array([EVEN + at.net for at in graph.positions], np.uint16)
    for kind, first in firsts.items():
        states[places[kind]] = first + np.arange(len(places[kind]))
    return states


def _transitions(game: Record, graph: Graph, states: States) -> States:
    table = np.full((game["bands"], game["states"], len(VALUES)), PARKED, np.uint16)
    outcomes = states[np.array(graph.outcomes)].T
    table[:, states[list(graph.rows)]] = outcomes[:, np.array(list(graph.rows.values()))]
    # However a round ended, the next one starts in the same way.
    table[:, :PARKED] = table[:, [EVEN]]
    return table.ravel()


def _write_detours(game: Record, graph: Graph, states: States) -> None:
    dealers = _numbered(graph.dealer_turns)
    claims = _numbered([Claim(), *(at.claim for at in graph.positions if at.stage is Stage.SPLIT_HAND_OVER)])
    for claim, number in claims.items():
        game["claims"][number, : len(claim.nets)] = claim.nets
    for at, state in zip(graph.positions, states.tolist(), strict=True):
        if state & SPLIT_STEP:
            game["split_steps"][state - SPLIT_STEP] = dealers[at.dealer], _entry(at), claims[at.claim]
        elif state & SPLIT_END:
            game["split_ends"][state - SPLIT_END] = at.ending, at.net


def _entry(at: Position) -> int:
    if at.stage is Stage.SPLIT:
        return at.card - ACE
    return LIVE_HAND if at.claim.needs_dealer else DEAD_HAND


def _write_books(game: Record, graph: Graph, states: States, every: list[Books]) -> None:
    """Entries that no round can reach, such as a fifth hand, are left at 0."""
    numbers = _numbered(every)
    game["books_after"][: len(every)] = [
        [numbers.get(after, 0) for after in (*map(books.after_split, VALUES), *map(books.after_hand, (False, True)))]
        for books in every
    ]
    for number, (dealer, turns) in enumerate(graph.dealer_turns.items()):
        hands = graph.split_hands[dealer]
        places = [turns[books.needs_dealer] if books.closed else hands.get(books[:2], 0) for books in every]
        game["resume"][number, : len(every)] = states[places]


def _numbered(things: Iterable[T]) -> dict[T, int]:
    return {thing: number for number, thing in enumerate(dict.fromkeys(things))}
