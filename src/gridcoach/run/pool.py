"""Try items on several workers at once: all of them, or up to the first hit in their order."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from gridcoach.core.deadline import Deadline

Worker = TypeVar("Worker")
Item = TypeVar("Item")
Result = TypeVar("Result")
_TICK_SECONDS = 0.1


class FirstHit(Generic[Worker, Item, Result]):
    """`attempt` is told when its result can no longer matter, and should then give up."""

    def __init__(
        self,
        items: Iterable[Item],
        attempt: Callable[[Worker, Item, Callable[[], bool]], Result],
        is_hit: Callable[[Result], bool],
        deadline: Deadline,
    ) -> None:
        self._items, self._attempt, self._is_hit, self._deadline = iter(items), attempt, is_hit, deadline
        self._lock = threading.Lock()
        self._taken = 0
        self._hit: Result | None = None
        self._last_needed: int | None = None
        self._error: BaseException | None = None

    def run(self, workers: Sequence[Worker], on_tick: Callable[[], object]) -> tuple[Result | None, int]:
        """The hit, if any, and the number of items up to and including it."""
        # Events rather than `join`, which can return early after Ctrl-C has interrupted it once.
        ends: list[threading.Event] = []
        try:
            for worker in workers:
                end = threading.Event()
                threading.Thread(target=self._work, args=(worker, end)).start()
                ends.append(end)
            for end in ends:
                while not end.wait(_TICK_SECONDS):
                    on_tick()
        except BaseException as error:
            self._abandon(error)
            for end in ends:
                end.wait()
        if self._error:
            raise self._error
        on_tick()
        return self._hit, self._last_needed or self._taken

    def _work(self, worker: Worker, end: threading.Event) -> None:
        try:
            while True:
                with self._lock:
                    stop = self._last_needed is not None or self._deadline.left <= 0
                    if stop or (item := next(self._items, None)) is None:
                        return
                    number = self._taken = self._taken + 1
                result = self._attempt(worker, item, partial(self._is_needless, number))
                with self._lock:
                    if not self._is_needless(number) and self._is_hit(result):
                        self._hit, self._last_needed = result, number
        except BaseException as error:
            self._abandon(error)
        finally:
            end.set()

    def _is_needless(self, number: int) -> bool:
        return self._last_needed is not None and number > self._last_needed

    def _abandon(self, error: BaseException) -> None:
        with self._lock:
            self._error, self._last_needed = self._error or error, 0


def on_every_core(
    workers: Sequence[Worker],
    task: Callable[[Worker, Item], Result],
    items: Iterable[Item],
    deadline: Deadline,
) -> list[Result]:
    """The results in the order of the items. `deadline` is checked meanwhile, and may raise to cancel."""
    results: dict[int, Result] = {}

    def attempt(worker: Worker, numbered: tuple[int, Item], cancelled: Callable[[], bool]) -> None:
        results[numbered[0]] = task(worker, numbered[1])

    FirstHit(enumerate(items), attempt, lambda nothing: False, Deadline()).run(workers, deadline.check)
    return [results[at] for at in range(len(results))]
