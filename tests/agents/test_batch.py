import gymnasium
import numpy as np
import pytest

from gloam.agents.pettingzoo import BatchEnv
from gloam.engine import GloamError, IllegalActionError

OPTIONS = {"scenario": lambda _: "duel", "spaces": "portable"}


def test_a_batch_gives_what_one_process_gives_and_goes_on_after_an_error():
    ours, theirs = BatchEnv(5, 2, **OPTIONS), gymnasium.make_vec("Gloam-v0", 5, "sync", **OPTIONS)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    with pytest.raises(GloamError, match="call reset"):
        ours.step([0] * 5)
    got, wanted, ends = ours.reset(seed=3), theirs.reset(seed=3), np.zeros(5)
    for _ in range(150):
        np.testing.assert_equal(got, wanted)
        actions = got[-1]["action_mask"][:, :-1].sum(axis=1) // 2
        got, wanted = ours.step(actions), theirs.step(actions)
        ends += got[2]
    assert ends.all()
    with pytest.raises(GloamError, match="give 5 actions, one for each, not 2"):
        ours.step([0, 0])
    with pytest.raises(IllegalActionError, match="environment 4 has no index 99"):
        ours.step([0, 0, 0, 0, 99])
    with pytest.raises(GloamError, match="each action is a whole number"):
        ours.step([0.5] * 5)
    np.testing.assert_equal(ours.step([0] * 5), theirs.step([0] * 5))
    np.testing.assert_equal(ours.call("action_masks"), theirs.call("action_masks"))
    np.testing.assert_equal(ours.reset(seed=4), theirs.reset(seed=4))

    ours._workers[0].kill()
    with pytest.raises(GloamError, match="a process of the batch has ended"):
        ours.step([0] * 5)
    with pytest.raises(GloamError, match="the batch is closed"):
        ours.reset()


@pytest.mark.parametrize("sizes", [(0, None), (2, 0)])
def test_an_empty_batch_is_refused(sizes):
    with pytest.raises(GloamError, match="at least one"):
        BatchEnv(*sizes)
