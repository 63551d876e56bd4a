"""Share work among a program's workers."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import TypeVar

from gridcoach.core.deadline import Deadline
from gridcoach.run.worker import Worker

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_every_core(
    workers: Sequence[Worker],
    task: Callable[[Worker, Item], Result],
    items: Iterable[Item],
    deadline: Deadline,
) -> list[Result]:
    """The results in the order of the items. `deadline` is checked after each, and may raise to cancel."""
    idle: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(item: Item) -> Result:
        worker = idle.get()
        try:
            return task(worker, item)
        finally:
            idle.put(worker)

    pool, results = ThreadPoolExecutor(len(workers)), []
    try:
        for result in pool.map(run, items):
            deadline.check()
            results.append(result)
    finally:
        pool.shutdown(cancel_futures=True)
    return results
