"""A simulation from start to finish: traced rounds, then seeded chunks on any number of threads."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from random import Random

from engine.rules import Rules
from engine.simulation.autoplay import Played, autoplay
from engine.simulation.chunk import play_chunk
from engine.simulation.result import Run
from engine.simulation.tables import tables_for
from engine.simulation.tally import Tally
from engine.strategy.model import Strategy
from engine.table import new_table

# A few hundredths of a second of work. It is part of what a seed means: changing it changes every result.
CHUNK_ROUNDS = 4_000_000
CHUNKS_IN_FLIGHT = 2  # for each thread
FIRST_MARK = 10
MOST_MARKS = 100

Chunk = Callable[[], list[Tally]]


def prepare(rules: Rules, strategy: Strategy) -> None:
    """Build the tables and load the kernel, so that `simulate` does nothing but play."""
    play_chunk(tables_for(rules, strategy), seed=0, chunk=0, marks=[1])


def simulate(
    rules: Rules,
    strategy: Strategy,
    rounds: int,
    seed: int,
    *,
    trace: int = 0,
    threads: int = 1,
    progress: Callable[[int], object] | None = None,
) -> Run:
    """Play exactly `rounds` rounds with a resolved strategy. The result does not depend on `threads`.

    `progress` gets the rounds done so far, on the calling thread. The run waits while it blocks, and ends if it raises.
    """
    if rounds < 1 or threads < 1 or trace < 0 or seed < 0 or strategy.then:
        raise ValueError("a run needs a resolved strategy, a round and a thread, and no negative seed or trace")
    report = progress or (lambda _: None)
    marks = _marks(rounds)
    total = Tally()
    path, traced = [], []
    for played in islice(_traced_shoes(rules, strategy, seed, trace), rounds):
        total += Tally.of(played.round.seats[0])
        if total.rounds <= trace:
            traced.append(played)
        if total.rounds in marks:
            path.append(total)
        report(total.rounds)
    chunks = _chunks(rules, strategy, seed, total.rounds, marks)
    with closing(_in_order(chunks, threads)) as results:
        for tallies in results:
            totals = [total + tally for tally in tallies]
            path += [so_far for so_far in totals if so_far.rounds in marks]
            total = totals[-1]
            report(total.rounds)
    return Run(rules, strategy, seed, tuple(path), tuple(traced))


def _marks(rounds: int) -> list[int]:
    """Round counts spread evenly along a log axis, the last being `rounds`."""
    first = FIRST_MARK if rounds > FIRST_MARK else 1
    steps = MOST_MARKS - 1
    return sorted({rounds, *(round(first * (rounds / first) ** (step / steps)) for step in range(steps))})


def _traced_shoes(rules: Rules, strategy: Strategy, seed: int, trace: int) -> Iterator[Played]:
    """The traced rounds card by card, and the rest of their last shoe, since the kernel starts on a full one."""
    if not trace:
        return
    rng = Random(seed)
    for number, played in enumerate(autoplay(new_table(rules, rng), strategy, rng), 1):
        yield played
        if number >= trace and played.reshuffled:
            return


def _chunks(rules: Rules, strategy: Strategy, seed: int, done: int, marks: list[int]) -> Iterator[Chunk]:
    """The work from round `done` to the last mark. Each chunk gives its totals at its marks and at its end."""
    tables = tables_for(rules, strategy)
    for number, start in enumerate(range(done, marks[-1], CHUNK_ROUNDS)):
        end = min(start + CHUNK_ROUNDS, marks[-1])
        inside = [mark - start for mark in marks if start < mark < end]
        yield partial(play_chunk, tables, seed, number, [*inside, end - start])


def _in_order(chunks: Iterable[Chunk], threads: int) -> Generator[list[Tally], None, None]:
    """Each chunk's result in turn. Threads work only a little ahead, so they stop when nobody takes results."""
    if threads == 1:
        yield from (chunk() for chunk in chunks)
        return
    pool = ThreadPoolExecutor(threads, thread_name_prefix="simulation")
    in_flight: deque[Future[list[Tally]]] = deque()
    try:
        for chunk in chunks:
            in_flight.append(pool.submit(chunk))
            if len(in_flight) == threads * CHUNKS_IN_FLIGHT:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
