"""Changing the champion's weights: first by imitation, and then by PPO."""

from collections import deque
from collections.abc import Iterator

import numpy as np
import torch
from games import Lesson
from numpy.typing import NDArray

from gloam.agents.champion.network import (
    INPUTS,
    LAYERS,
    MOVE_ADVICE,
    SHAPES,
    USE_ADVICE,
    Position,
    context_of,
    scores_of,
    value_of,
)

BATCH, CLIP, VALUE_WEIGHT = 1024, 0.2, 4.0
PASSES, REMEMBERED = 3, 12
"""One lesson has too few results to train the value, so the value uses the last REMEMBERED."""
_ADVISED = {"uses": [-len(USE_ADVICE)], "moves": [-len(MOVE_ADVICE), 1 - len(MOVE_ADVICE)]}
"""The input columns that reveal the tactician's choice."""


def fresh_weights(seed: int) -> dict[str, NDArray]:
    random = np.random.default_rng(seed)
    weights = {name: np.full(shape, name.endswith("scale"), "f") for name, shape in SHAPES.items()}
    for name, (inputs, outputs) in LAYERS.items():
        spread = inputs**-0.5 * (0.01 if outputs == 1 else 0.8)
        weights[name] = random.normal(0, spread, (inputs, outputs)).astype("f")
    return weights


def standardised(weights: dict[str, NDArray], lesson: Lesson) -> dict[str, NDArray]:
    """Set each input's mean and scale from a lesson, and hide the tactician's advice.

    An imitator that saw the advice would only copy it, and then never try anything else.
    """
    for name, size in INPUTS.items():
        rows = getattr(lesson, name).reshape(-1, size).astype("f")
        rows = rows[rows.any(axis=1)]
        weights[f"{name}.mean"] = rows.mean(axis=0)
        weights[f"{name}.scale"] = 1 / np.maximum(rows.std(axis=0), 0.2)
    for name, columns in _ADVISED.items():
        for part in ("", "-direct", ".mean", ".scale"):
            weights[name + part][columns] = 0
    return weights


def with_advice(weights: dict[str, NDArray]) -> dict[str, NDArray]:
    for name, columns in _ADVISED.items():
        weights[f"{name}.scale"][columns] = 2
        weights[f"{name}-direct"][columns[0]] = 0.5
    return weights


class Learner:
    def __init__(self, weights: dict[str, NDArray], seed: int) -> None:
        self._tensors = {
            name: torch.tensor(array, requires_grad=not name.endswith((".mean", ".scale")))
            for name, array in weights.items()
        }
        self._learnt = [tensor for tensor in self._tensors.values() if tensor.requires_grad]
        self._optimiser = torch.optim.Adam(self._learnt, eps=1e-6, fused=True)
        self._random = np.random.default_rng(seed)
        self._memory: deque[tuple[NDArray, NDArray, NDArray]] = deque(maxlen=REMEMBERED)

    @property
    def weights(self) -> dict[str, NDArray]:
        return {name: tensor.detach().numpy().copy() for name, tensor in self._tensors.items()}

    def imitate(self, lesson: Lesson, rate: float) -> float:
        losses = []
        for batch in self._batches(lesson):
            error = self._error(lesson.fight, lesson.creatures, lesson.target)
            # A game's decisions share one result, so the value would overfit at full weight.
            losses.append(self._descend(0.1 * error - self._judge(batch)[0].mean(), rate))
        return float(np.mean(losses))

    def improve(self, lesson: Lesson, rate: float, curiosity: float) -> tuple[float, float]:
        """Train on a lesson by PPO. Return the mean entropy, and the value's mean squared error."""
        self._memory.append((lesson.fight, lesson.creatures, lesson.target))
        memory = [np.concatenate(part) for part in zip(*self._memory, strict=True)]
        seen, spread = [], lesson.advantage.std()
        for batch in (batch for _ in range(PASSES) for batch in self._batches(lesson)):
            (chosen, entropy), error = self._judge(batch), self._error(*memory)
            ratio, advantage = chosen.exp() / batch.chance, batch.advantage / spread
            advantage = advantage - advantage.mean()
            gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
            self._descend(VALUE_WEIGHT * error - gain.mean() - curiosity * entropy, rate)
            seen.append((entropy.item(), error.item()))
        entropy, error = np.mean(seen, axis=0)
        return entropy, error

    def _error(self, *columns: NDArray) -> torch.Tensor:
        """The value's mean squared error on a sample of these positions and their targets."""
        taken = self._random.integers(len(columns[0]), size=BATCH // 2)
        fight, creatures, target = (torch.from_numpy(part[taken]).float() for part in columns)
        value = value_of(self._tensors, Position(fight, creatures))
        return (value.tanh() - target).square().mean()

    def _descend(self, loss: torch.Tensor, rate: float) -> float:
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._learnt, 1.0)
        self._optimiser.step()
        return loss.item()

    def _judge(self, batch: Lesson) -> tuple[torch.Tensor, torch.Tensor]:
        """The log-probability of each chosen action, and the policy's mean entropy."""
        weights, position = self._tensors, Position(batch.fight, batch.creatures.float())
        context, size = context_of(weights, position), len(batch.fight)
        uses, moves = (torch.repeat_interleave(counts) for counts in batch.counts.T)
        scores = torch.cat(
            (
                scores_of(weights, "uses", batch.uses, context, uses),
                scores_of(weights, "moves", batch.moves, context, moves) + batch.moves[:, -1],
            )
        )
        owners = torch.cat((uses, moves))
        tops = torch.zeros(size).scatter_reduce(
            0, owners, scores.detach(), "amax", include_self=False
        )
        scores = scores - tops[owners]
        logs = scores - torch.zeros(size).index_add(0, owners, scores.exp()).log()[owners]
        use_starts, move_starts = (batch.counts.cumsum(0) - batch.counts).T
        past_uses = batch.chosen - batch.counts[:, 0]
        rows = torch.where(
            past_uses < 0, use_starts + batch.chosen, len(uses) + move_starts + past_uses
        )
        return logs[rows], -(logs.exp() * logs).sum() / size

    def _batches(self, lesson: Lesson) -> Iterator[Lesson]:
        starts = lesson.counts.cumsum(axis=0) - lesson.counts
        order = self._random.permutation(len(lesson.fight))
        for taken in np.array_split(order, max(1, len(order) // BATCH)):
            rows = {
                name: _runs(starts[taken, column], lesson.counts[taken, column])
                for column, name in enumerate(("uses", "moves"))
            }
            parts = [part[rows.get(name, taken)] for name, part in lesson._asdict().items()]
            yield Lesson(*map(torch.from_numpy, parts))


def _runs(starts: NDArray, lengths: NDArray) -> NDArray:
    return np.repeat(starts - (lengths.cumsum() - lengths), lengths) + np.arange(lengths.sum())
