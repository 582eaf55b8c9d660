import json
from fractions import Fraction
from math import ceil, floor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gloam.systems.vision import field_of_view
from gloam.systems.vision.kernels import has_line
from support.helpers import OUTSIDE_DATA, needs_outside_data


@st.composite
def maps(draw, largest=20):
    shape = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    return random.random(shape) >= draw(st.sampled_from([0.03, 0.1, 0.25, 0.45]))


def open_cells(clear):
    return [(x, y) for y, x in np.argwhere(clear).tolist()]


def by_fractions(clear, origin):
    """Symmetric shadowcasting, as plainly as it can be written."""
    height, width = clear.shape
    seen = np.zeros_like(clear)
    seen[origin[1], origin[0]] = True

    def scan(turn, depth, low, high):
        half, was_open = Fraction(1, 2), None
        for column in range(floor(depth * low + half), ceil(depth * high - half) + 1):
            x, y = np.add(origin, turn(depth, column))
            inside = 0 <= x < width and 0 <= y < height
            is_open = bool(inside and clear[y, x])
            if inside and (not is_open or depth * low <= column <= depth * high):
                seen[y, x] = True
            edge = (column - half) / depth
            if was_open is False and is_open:
                low = edge
            if was_open and not is_open:
                scan(turn, depth + 1, low, edge)
            was_open = is_open
        if was_open:
            scan(turn, depth + 1, low, high)

    for turn in (
        lambda d, c: (c, -d),
        lambda d, c: (c, d),
        lambda d, c: (d, c),
        lambda d, c: (-d, c),
    ):
        scan(turn, 1, Fraction(-1), Fraction(1))
    return seen


@needs_outside_data
def test_it_matches_the_published_cases():
    cases = json.loads((OUTSIDE_DATA / "fov" / "symmetric_cases.json").read_text())
    assert cases
    for case in cases:
        seen = field_of_view(~np.array(case["opaque"], bool), case["origin_xy"])
        assert seen.astype(int).tolist() == case["visible"], case["name"]


@given(maps())
@settings(max_examples=60)
def test_it_matches_exact_fractions_at_any_radius(clear):
    ys, xs = np.indices(clear.shape)
    for x, y in open_cells(clear)[::37]:
        expected = by_fractions(clear, (x, y))
        assert (field_of_view(clear, (x, y)) == expected).all()
        for r in (0, 1, 2, 5, 8, 10**30):
            disc = (xs - x) ** 2 + (ys - y) ** 2 <= min(r * r + r, 10**9)
            assert (field_of_view(clear, (x, y), r) == (expected & disc)).all()


@given(maps(largest=48))
@settings(max_examples=60)
def test_sight_is_symmetric(clear):
    sees = np.array([field_of_view(clear, cell)[clear] for cell in open_cells(clear)])
    assert (sees == sees.T).all()


@given(maps())
@settings(max_examples=60)
def test_a_single_line_agrees_with_the_whole_field(clear):
    cells = open_cells(clear)
    for start in cells[::5]:
        lines = [has_line(clear, *start, *end) for end in cells]
        assert lines == field_of_view(clear, start)[clear].tolist()


def test_a_lattice_of_pillars_splits_sight_many_times_over():
    clear = np.ones((121, 121), bool)
    clear[10, ::2] = clear[25::7, ::9] = False
    assert (field_of_view(clear, (60, 120)) == by_fractions(clear, (60, 120))).all()


def test_any_layout_of_array_gives_the_same_field():
    clear = np.random.default_rng(1).random((9, 14)) > 0.2
    frozen = clear.copy()
    frozen.flags.writeable = False
    expected = field_of_view(clear, (3, 4))
    assert expected.dtype == bool
    for variant in (np.asfortranarray(clear), clear.astype(np.uint8), clear.tolist(), frozen):
        assert (field_of_view(variant, np.array([3, 4])) == expected).all()


@pytest.mark.parametrize(
    ("grid", "origin", "radius", "cause"),
    [
        ([[1, 1]], (2, 0), None, "outside the 2×1 map"),
        ([[1, 1]], (-1, 0), None, "outside"),
        ([[1, 1]], (0, 0), -1, "radius"),
        ([1, 1], (0, 0), None, "2 dimensions"),
    ],
)
def test_bad_arguments_are_refused(grid, origin, radius, cause):
    with pytest.raises(ValueError, match=cause):
        field_of_view(grid, origin, radius)
