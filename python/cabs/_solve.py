"""The three ways to call the solver."""

import os
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, Protocol

from . import _native
from ._result import Progress, Result
from ._run import Run, Solver
from ._tables import listed_rows, table

Metric = Literal["euclidean", "manhattan", "chebyshev", "haversine"]
Legs = Iterable[Iterable[int]]
Clauses = Iterable[Iterable[int]]
Initial = Iterable[int] | Progress
Callback = Callable[[Progress], object]

# Up to these sizes, every instance is proved within milliseconds.
INSTANT_CITIES = 12
INSTANT_CLAUSES = 32


class WCNF(Protocol):
    """What `solve_maxsat` reads of a PySAT formula."""

    hard: Any
    soft: Any
    wght: Any
    nv: int


def solve(
    path: str | os.PathLike[str], *, metric: Metric | None = None,
    closed: bool | None = None, start: int | None = None, end: int | None = None,
    fixed: Legs | None = None, forbidden: Legs | None = None, directed: bool = False,
    time_limit: float | None = None, work_limit: int | None = None, target: float | None = None,
    gap: float | None = None, memory_limit: float | None = None, threads: int = 1, seed: int = 1,
    initial: Initial | None = None, callback: Callback | None = None, stop: threading.Event | None = None,
) -> Result:
    """Solves a TSPLIB or DIMACS file, which may be packed as .gz, .xz or .bz2.

    Without a limit, the run goes on until it has a proof. Ctrl-C ends it and returns the best result.

    Args:
        path: The file. Its cities count from 0 in the file's order, whatever numbers it gives them.
        metric: Real distances between the file's coordinates, instead of TSPLIB's rounded ones.
        closed, start, end, fixed, forbidden, directed: For a TSP or ATSP file, as in `solve_tsp`.
        time_limit: Seconds from the call.
        work_limit: Ticks of about a nanosecond. With one thread, such a run repeats exactly.
        target: Stop at a solution that costs no more.
        gap: Stop when (cost - bound) / abs(cost) is no larger.
        memory_limit: In MiB. By default, half of what the machine allows.
        threads: 0 means all cores.
        seed: Another seed gives another run.
        initial: A feasible solution, or an earlier result, to start from. The result is never worse.
        callback: Gets the `Progress` at each better solution, usually on another thread. A true value
            stops the run. An exception ends it too, and reaches the caller.
        stop: Set it from any thread to stop the run.

    Raises:
        ValueError: For a fault in the file or in an argument. The message names the place.
        OSError: Where the file does not exist.
    """
    run = Run(time_limit, work_limit, target, gap, memory_limit, threads, seed, initial, callback, stop)
    itinerary = _native.Itinerary(closed, start, end, listed_rows(fixed), listed_rows(forbidden), directed)
    name = os.fsencode(path)
    os.stat(path)
    return run.finish(lambda: Solver(partial(_native.solve_file, name, metric, itinerary)))


def solve_tsp(
    points: Any = None, *, matrix: Any = None, metric: Metric | None = None,
    closed: bool | None = None, start: int | None = None, end: int | None = None,
    fixed: Legs | None = None, forbidden: Legs | None = None, directed: bool = False,
    time_limit: float | None = None, work_limit: int | None = None, target: float | None = None,
    gap: float | None = None, memory_limit: float | None = None, threads: int = 1, seed: int = 1,
    initial: Initial | None = None, callback: Callback | None = None, stop: threading.Event | None = None,
) -> Result:
    """Finds a short route through all cities, which count from 0. Give `points` or `matrix`.

    Both may be lists, or arrays of any real number type. Real numbers need no scaling.
    Limits, `initial`, `callback` and `stop` are as in `solve`. Without a limit, the run goes on until
    it has a proof, which can take very long beyond some hundreds of cities.

    Args:
        points: One row of 1 to 3 coordinates for each city.
        matrix: matrix[i][j] is the cost from i to j, symmetric or not. inf forbids a leg. The diagonal
            has no effect. Do not change an array during the call.
        metric: For `points`: "euclidean" (the default), "manhattan", "chebyshev", or "haversine" for
            (latitude, longitude) in degrees, which gives kilometres.
        closed: False for a path that does not return. By default, true unless `end` says otherwise.
        start: The first city.
        end: The last city of an open path.
        fixed: Legs (i, j) that the route must have.
        forbidden: Legs (i, j) that it must not have.
        directed: Those legs lead from i to j even in a symmetric matrix. Otherwise they hold in both
            directions, except in an asymmetric matrix.

    Raises:
        ValueError: For a NaN, a wrong shape or another faulty argument. The message names the place.
    """
    run = Run(time_limit, work_limit, target, gap, memory_limit, threads, seed, initial, callback, stop)
    itinerary = _native.Itinerary(closed, start, end, listed_rows(fixed), listed_rows(forbidden), directed)
    if (points is None) == (matrix is None):
        raise ValueError("give either points or matrix")
    if matrix is None:
        return run.finish(partial(_points_solver, points, metric or "euclidean", itinerary, run))
    if metric is not None:
        raise ValueError("metric applies to points, not to a matrix")
    return run.finish(partial(_matrix_solver, matrix, itinerary, run))


def _points_solver(points: Any, metric: Metric, itinerary: _native.Itinerary, run: Run) -> Solver:
    flat, rows, columns = table("points", points, run.checkpoint, keep_whole=False)
    call = partial(_native.solve_points, flat, columns, str(metric), itinerary)
    return Solver(call, is_instant=rows <= INSTANT_CITIES)


def _matrix_solver(matrix: Any, itinerary: _native.Itinerary, run: Run) -> Solver:
    flat, rows, columns = table("matrix", matrix, run.checkpoint, keep_whole=True)
    if rows != columns:
        raise ValueError(f"matrix must be square, but its shape is ({rows}, {columns})")
    return Solver(partial(_native.solve_matrix, flat, itinerary), is_instant=rows <= INSTANT_CITIES)


def solve_maxsat(
    formula: WCNF | None = None, *, hard: Clauses | None = None, soft: Clauses | None = None,
    weights: Iterable[int] | None = None,
    time_limit: float | None = None, work_limit: int | None = None, target: float | None = None,
    gap: float | None = None, memory_limit: float | None = None, threads: int = 1, seed: int = 1,
    initial: Initial | None = None, callback: Callback | None = None, stop: threading.Event | None = None,
) -> Result:
    """Satisfies all hard clauses, and falsifies soft clauses of the least total weight.

    A clause is a list of literals: 3 means that variable 3 is true, and -3 that it is false.
    Limits, `callback` and `stop` are as in `solve`.

    Args:
        formula: A PySAT `WCNF`, instead of the next three.
        hard: Clauses that must hold.
        soft: Clauses that should hold. The result's `falsified` has indices into these.
        weights: A whole number from 0 to 2**63 - 1 for each soft clause. By default, 1.
        initial: A literal, or else a truth value, for each variable; or an earlier result.

    Raises:
        ValueError: For a faulty literal, weight or other argument. The message names the place.
    """
    run = Run(time_limit, work_limit, target, gap, memory_limit, threads, seed, initial, callback, stop)
    if formula is None:
        parts = (() if hard is None else hard, () if soft is None else soft, weights, 0)
    elif not hasattr(formula, "wght") or any(part is not None for part in (hard, soft, weights)):
        raise ValueError("give either a PySAT WCNF, or clauses as hard=... and soft=...")
    elif getattr(formula, "atms", None):
        raise ValueError("the formula has cardinality constraints: encode them as clauses first")
    else:
        parts = (formula.hard, formula.soft, formula.wght, formula.nv)
    return run.finish(partial(_formula_solver, parts, run))


def _formula_solver(parts: tuple[object, object, object, object], run: Run) -> Solver:
    hard, soft, weights, variables = parts
    clauses = _native.Clauses(listed_rows(hard), listed_rows(soft), weights, variables, run.checkpoint)
    return Solver(partial(_native.solve_clauses, clauses), is_instant=len(clauses) <= INSTANT_CLAUSES)
