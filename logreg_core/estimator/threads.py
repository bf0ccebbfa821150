"""Share blocks of rows among the cores, in place of the threads that NumPy's BLAS would use.

Those spin while they wait for each other after every small product. With another program busy on
the same cores, that can make a fit tens of times slower.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import cache
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

MAX_WORKERS = 4
Result = TypeVar("Result")

team: ContextVar[tuple[int, ThreadPoolExecutor] | None] = ContextVar("team", default=None)
limiting = Lock()


@cache
def blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def own_threads() -> Iterator[None]:
    """Within this, BLAS has one thread and `shared_out` has those that BLAS was allowed."""
    # The limit is global, so of several fits at once only one may set and restore it.
    if not limiting.acquire(blocking=False):
        yield
        return
    allowed = min((library.num_threads for library in blas().lib_controllers), default=1)
    pool = ThreadPoolExecutor(MAX_WORKERS - 1)  # it starts a thread only when given work
    token = team.set((min(allowed, MAX_WORKERS), pool))
    try:
        with blas().limit(limits=1), pool:
            yield
    finally:
        team.reset(token)
        limiting.release()


def shared_out(
    work: Callable[[Sequence[slice]], Result], blocks: Sequence[slice], worthwhile: bool
) -> list[Result]:
    """The results of `work` on each worker's share of the blocks."""
    if not worthwhile or (found := team.get()) is None:
        return [work(blocks)]
    workers, pool = found
    count = min(workers, len(blocks))
    # The context carries NumPy's floating-point error settings into each thread.
    others = [pool.submit(copy_context().run, work, blocks[j::count]) for j in range(1, count)]
    return [work(blocks[::count]), *(other.result() for other in others)]
