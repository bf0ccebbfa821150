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

workers: ContextVar[int] = ContextVar("workers", default=1)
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
    token = workers.set(min(allowed, MAX_WORKERS))
    try:
        with blas().limit(limits=1):
            yield
    finally:
        workers.reset(token)
        limiting.release()


def shared_out(
    work: Callable[[Sequence[slice]], Result], blocks: Sequence[slice], worthwhile: bool
) -> list[Result]:
    """The results of `work` on each worker's share of the blocks."""
    count = min(workers.get(), len(blocks)) if worthwhile else 1
    if count == 1:
        return [work(blocks)]
    with ThreadPoolExecutor(count - 1) as pool:
        # The context carries NumPy's floating-point error settings into each thread.
        others = [pool.submit(copy_context().run, work, blocks[j::count]) for j in range(1, count)]
        return [work(blocks[::count]), *(other.result() for other in others)]
