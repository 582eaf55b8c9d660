"""Where many games are played: in processes on this machine, or on a Dask cluster."""

import os

from ...engine import GloamError
from .base import Executor, WorkError
from .local import Local
from .seeds import game_seed

__all__ = ["Executor", "Local", "WorkError", "executor_for", "game_seed"]


def executor_for(workers: int | None = None, address: str | None = None) -> Executor:
    """Local processes, one a core unless `workers` is given, or the scheduler at `address`."""
    if address is None:
        return Local(workers or os.cpu_count() or 1)
    if workers:
        raise GloamError("--workers counts local processes, so it does not go with --cluster")
    try:
        from .cluster import Cluster
    except ModuleNotFoundError:
        raise GloamError("--cluster needs Dask: install Gloam with its `cluster` extra") from None
    return Cluster(address)
