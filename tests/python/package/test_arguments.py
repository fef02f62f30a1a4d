"""What the package takes, and how it refuses the rest. The solver's answers are tested in C++."""

import math
import pickle
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import cabs

WEIGHTS = np.array([[0, 9, 1, 7], [2, 0, 8, 6], [7, 9, 0, 3], [8, 1, 9, 0]])
POINTS = np.array([[0, 0], [3, 4], [3, 0], [0, 4]])
TYPES = ["i1", "u1", "i2", "u4", "i8", "u8", ">i4", "f2", "f4", "f8", ">f8", np.longdouble, object]


def layouts(array):
    spread = np.zeros((2 * array.shape[0], 3 * array.shape[1]), array.dtype)
    spread[::2, ::3] = array
    frozen = array.copy()
    frozen.flags.writeable = False
    return [array, np.asfortranarray(array), spread[::2, ::3], array[::-1].copy()[::-1], frozen,
            array.tolist(), list(array), tuple(map(tuple, array)), iter(array.tolist())]


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_order_and_stride(dtype):
    for matrix in layouts(WEIGHTS.astype(dtype)):
        result = cabs.solve_tsp(matrix=matrix)
        assert (result.cost, result.bound, result.solution) == (7, 7, [0, 2, 3, 1])
    for points in layouts(POINTS.astype(dtype)):
        assert cabs.solve_tsp(points).cost == 14


def test_whole_numbers_stay_exact():
    assert cabs.solve_tsp(matrix=[[0, 2**55 + 1], [2, 0]]).cost == 2**55 + 3
    assert cabs.solve_maxsat(soft=[[], []], weights=[2**63 - 1, 2**62]).cost == 2**63 - 1 + 2**62


def test_mixed_numbers():
    result = cabs.solve_tsp(matrix=[[0, Fraction(1, 4)], [math.inf, True]], closed=False, start=np.int8(0))
    assert result.cost == 0.25


@pytest.mark.parametrize("arguments, mention", [
    (dict(), "either points or matrix"),
    (dict(points=[]), "empty"),
    (dict(matrix=np.zeros((0, 0))), "empty"),
    (dict(points=[[0, 0], [1, math.nan]]), r"points\[1\].*NaN"),
    (dict(points=[[0, 0], [1, None]]), r"points\[1\]\[1\]"),
    (dict(points=[[0, 0], ["1", 2]]), r"points\[1\]\[0\]"),
    (dict(points=[1, 2]), r"points\[0\]"),
    (dict(points=np.zeros(3)), r"\(3,\)"),
    (dict(points=np.zeros((2, 9))), "a row has 9"),
    (dict(points=np.zeros((2, 2), complex)), "real numbers"),
    (dict(points=[[100, 5]], metric="haversine"), "latitude"),
    (dict(points=POINTS, metric="cosine"), "haversine"),
    (dict(matrix=[[0, 1], [1]]), r"matrix\[1\] has 1"),
    (dict(matrix=np.zeros((2, 3))), r"\(2, 3\)"),
    (dict(matrix=np.array([[0, np.nan], [1, 0]], "f4").T), r"matrix\[1\]\[0\] is NaN"),
    (dict(matrix=np.ma.masked_equal(WEIGHTS, 6)), r"matrix\[1\]\[3\] is masked"),
    (dict(matrix=[[0, 1], [2**63 - 1, 0]]), "from city 1 to city 0 .* write inf"),
    (dict(matrix=WEIGHTS, metric="euclidean"), "metric"),
    (dict(matrix=WEIGHTS, start=-1), "no city -1"),
    (dict(matrix=WEIGHTS, start=0.5), "start must be a whole number"),
    (dict(matrix=WEIGHTS, closed=True, end=1), "closed"),
    (dict(matrix=WEIGHTS, fixed=(0, 1)), r"fixed\[0\] must be a list"),
    (dict(matrix=WEIGHTS, forbidden=[(0, 1, 2)]), r"forbidden\[0\] must be a pair"),
    (dict(matrix=WEIGHTS, initial=[0, 1, 1, 2]), "initial: .*twice"),
    (dict(matrix=WEIGHTS, initial=[1, 2, 3, 4]), "initial: .*no city '4'"),
    (dict(matrix=WEIGHTS, time_limit=-1), "time_limit"),
    (dict(matrix=WEIGHTS, time_limit="1"), "time_limit must be a number"),
    (dict(matrix=WEIGHTS, seed=-1), "seed must be at least 0"),
    (dict(matrix=np.ones((600, 600)), memory_limit=1), "memory limit"),
])
def test_a_faulty_route_is_named(arguments, mention):
    with pytest.raises(ValueError, match=mention):
        cabs.solve_tsp(**arguments)


@pytest.mark.parametrize("arguments, mention", [
    (dict(hard=[[1, 0]]), r"hard\[0\]\[1\] is 0"),
    (dict(soft=[[1], 2]), r"soft\[1\] must be a list"),
    (dict(soft=[[1.5]]), r"soft\[0\]\[0\] must be a whole number"),
    (dict(soft=[[1]], weights=[-1]), r"weights\[0\]"),
    (dict(soft=[[1]], weights=[math.nan]), r"weights\[0\]"),
    (dict(soft=[[1]], weights=[1, 2]), "2 weights for 1"),
    (dict(soft=[[1]], weights=[]), "weights is empty"),
    (dict(hard=[[1]], initial=[-1]), "initial: .*falsified"),
    (dict(formula=[[1]]), "WCNF"),
    (dict(formula=SimpleNamespace(hard=[], soft=[], wght=[], nv=2, atms=[[[1, 2], 1]])), "cardinality"),
])
def test_a_faulty_formula_is_named(arguments, mention):
    with pytest.raises(ValueError, match=mention):
        cabs.solve_maxsat(**arguments)


def test_clauses_of_every_kind():
    wcnf = SimpleNamespace(hard=[[1, 2]], soft=[[-1], [-2]], wght=[3, 5], nv=3)
    assert cabs.solve_maxsat(wcnf).solution == [1, -2, -3]
    result = cabs.solve_maxsat(hard=[{1, 2}], soft=-np.array([[1], [2]], "i2"), weights=np.array([5.0, 3.0]))
    assert (result.cost, result.solution, result.falsified) == (3, [-1, 2], [1])
    for initial in ([2, -1, 3], [False, True, True], np.array([0, 1, 1], bool)):
        assert cabs.solve_maxsat(wcnf, initial=initial, work_limit=0).cost == 5
    nothing = cabs.solve_maxsat(hard=[[]])
    assert (nothing.status, nothing.cost, nothing.solution, nothing.gap) == ("infeasible", None, None, None)


def test_long_arrays_of_clauses_and_legs_keep_every_row():
    units = np.arange(1, 1501).reshape(-1, 1)
    assert cabs.solve_maxsat(hard=units, soft=-units).falsified == list(range(1500))
    order = np.random.default_rng(1).permutation(1000)
    legs = np.column_stack([order[:-1], order[1:]])
    route = cabs.solve_tsp(np.arange(1000).reshape(-1, 1), fixed=legs, start=order[0], closed=False)
    assert route.solution == order.tolist()


def test_files_count_cities_from_zero(tmp_path):
    path = tmp_path / "line.tsp"
    path.write_text("EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n7 0 0\n5 9.5 0\n6 4 0\n")
    result = cabs.solve(path, metric="euclidean", start=1, end=0, forbidden=[(0, 1)], initial=[1, 2, 0])
    assert (result.cost, result.solution) == (9.5, [1, 2, 0])
    path.write_text("h 1 0\n2 1 -1 0\n4 -1 0\n")
    assert cabs.solve(path).falsified == [1]
    path.write_text("h 1 0\nx\n")
    with pytest.raises(ValueError, match="line.tsp:2:"):
        cabs.solve(path)
    with pytest.raises(FileNotFoundError):
        cabs.solve(tmp_path / "missing")


def test_a_result_is_a_plain_value(tmp_path):
    result = cabs.solve_tsp(POINTS)
    assert result.history[-1][1:] == (result.cost, result.bound)
    copy = pickle.loads(pickle.dumps(result))
    copy.plot(tmp_path / "tour.svg")
    assert copy == result and "<polygon" in result._repr_svg_() == (tmp_path / "tour.svg").read_text()
