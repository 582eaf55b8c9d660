"""Workers of a Dask scheduler that somebody else has started."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Any
from uuid import uuid4

from distributed import Client, Future, KilledWorker, as_completed

from ...engine import GloamError, plugins
from .base import Item, Shared, Value, deadly
from .visits import IDLE_SECONDS, Job, Task, leave

_CONNECT_SECONDS, _FIRST_WORKER_SECONDS, _RECOUNT_SECONDS = 10, 60, 5
_ITEMS_A_THREAD = 3
"""Items are queued ahead for each thread, to hide the round trip to the scheduler."""


class Cluster:
    remote = True

    def __init__(self, address: str) -> None:
        if not address.strip():  # Dask would start a cluster of its own
            raise GloamError("--cluster needs a scheduler's address, such as tcp://127.0.0.1:8786")
        self._address = address

    def map(
        self, work: Callable[[Shared, Item], Value], shared: Shared, items: Iterable[Item]
    ) -> Generator[Value]:
        job, run = Job(work, shared, [path.read_bytes() for path in plugins.loaded()]), uuid4().hex
        with self._connect() as client:
            try:
                yield from _share_out(client, run, job, iter(items))
            except (CancelledError, OSError):
                raise GloamError(f"the scheduler at {self._address} was lost") from None
            finally:
                if client.status == "running":
                    with suppress(Exception):  # if this fails, each worker's timer clears up
                        client.run(leave, run, on_error="ignore", callback_timeout=IDLE_SECONDS)

    def _connect(self) -> Client:
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we report failures
        try:
            client = Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GloamError(f"no Dask scheduler answers at {self._address}: {error}") from None
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError:
            client.close()
            raise GloamError(f"the scheduler at {self._address} has no workers") from None
        return client


def _share_out(client: Client, run: str, job: Job, items: Iterator[Any]) -> Generator[Any]:
    running: dict[Future, Any] = {}
    finishing = as_completed(loop=client.loop, with_results=True, raise_errors=False)

    def submit(item: Any, job: Job | None = None, worker: str | None = None) -> None:
        where: dict[str, Any] = {"workers": [worker], "allow_other_workers": True} if worker else {}
        future = client.submit(Task(run, item, job), key=f"gloam-{uuid4().hex}", **where)
        running[future] = item
        finishing.add(future)

    room, recount = 0, 0.0
    while True:
        if monotonic() > recount:  # workers come and go
            room = _ITEMS_A_THREAD * max(1, sum(client.nthreads().values()))  # type: ignore
            recount = monotonic() + _RECOUNT_SECONDS
        for item in islice(items, max(0, room - len(running))):
            submit(item)
        if not running:
            return
        future, reply = next(finishing)  # type: ignore
        item = running.pop(future)
        if future.status != "finished":
            try:
                future.result()
            except KilledWorker:
                raise deadly(item) from None
        if isinstance(reply, str):
            submit(item, job, worker=reply)
        else:
            yield reply.opened()
