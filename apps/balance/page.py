"""A study's figures as an HTML page, with a fight to watch for each way of ending."""

from contextlib import closing

from ...engine import Replay
from ..executors import Executor
from ..marks import BALANCE
from ..reports import Album, render
from .bout import record_bout
from .figures import Balance
from .study import Study

MOST_SHOWN = 30


def html_of(balance: Balance, album: Album | None = None) -> str:
    return render("balance.html", album, balance=balance, mark=BALANCE.words)


def examples_of(balance: Balance, study: Study, executor: Executor) -> Album:
    """The first fight of each of the commonest endings, played again to be recorded."""
    endings = {
        (n, one.first): one for n, result in enumerate(balance.results) for one in result.endings
    }
    tickets = sorted(endings, key=lambda ticket: -endings[ticket].count)[:MOST_SHOWN]
    with closing(executor.map(record_bout, study, tickets)) as recorded:
        files = sorted(recorded)
    album = Album()
    for (variant, game), file in files:
        replay, ending = Replay.unpacked(file), endings[variant, game]
        # An agent with a time limit may play differently the second time.
        if (end := replay.outcome) and (end.winner, end.reason) == (ending.winner, ending.reason):
            album.add(f"{variant}-{game}", replay)
    return album
