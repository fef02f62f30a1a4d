#!/usr/bin/env python3
"""Compares searches with plain depth-first branch and bound on generated instances.

For each kind of instance and each search, prints the work to reach the optimum and the work to prove it, as
geometric means over the seeds, relative to `--prune none`. Work is in ticks, so a busy machine does not
change the table. A run that does not get there counts as the work limit, and where no search proves an
instance, the best cost of any stands in for its optimum.
"""

from __future__ import annotations

import argparse
import json
import subprocess
from dataclasses import dataclass
from statistics import geometric_mean

KINDS = [
    "maxsat --variables 60 --clauses 600",
    "maxsat --variables 50 --clauses 500 --max-weight 10",
    "maxsat --variables 120 --clauses 1200 --length 2",
    "uniform --cities 200",
    "symmetric --cities 300 --max-weight 1000000",
    "asymmetric --cities 300 --max-weight 1000000",
]
SEARCHES = ["--order depth-first --prune delta", "--order depth-first --prune delta,discrepancy",
            "--order depth-first --prune delta,discrepancy --restart root",
            "--order best-first --prune width", "--order layered --prune width"]


@dataclass
class Run:
    cost: int
    found_at: int
    work: int
    proved: bool

    def to_reach(self, optimum: int) -> int:
        return self.found_at if self.cost == optimum else self.work


def solve(program: str, instance: str, search: str, limit: int) -> Run:
    command = [program, "-", "--beam-only", "--threads", "1", "--json", "--work-limit", str(limit)]
    command += search.split()
    done = subprocess.run(command, input=instance, capture_output=True, text=True, check=True)
    *events, result = map(json.loads, done.stdout.splitlines())
    last_solution = [event for event in events if event["event"] == "solution"][-1]
    return Run(result["cost"], last_solution["work"], result["work"], result["status"] == "optimal")


def generate(program: str, kind: str, seed: int) -> str:
    command = [program, "generate", *kind.split(), "--seed", str(seed)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def ratios(runs: list[Run]) -> list[tuple[float, float]]:
    """The work to reach and to prove, for each run on one instance after the first, against the first."""
    optimum = min(run.cost for run in runs)
    if any(run.proved and run.cost != optimum for run in runs):
        raise RuntimeError("a search proved a cost that another has beaten")
    plain, *others = runs
    return [(run.to_reach(optimum) / plain.to_reach(optimum), run.work / plain.work) for run in others]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/cabs")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--work-limit", type=int, default=10**9)
    parser.add_argument("--kinds", nargs="+", default=KINDS, help="words for cabs generate")
    parser.add_argument("--searches", nargs="+", default=SEARCHES, help="options for cabs")
    args = parser.parse_args()

    print("| reach / prove | " + " | ".join(f"`{search}`" for search in args.searches) + " | plain proves |")
    print("|---" * (len(args.searches) + 2) + "|")
    for kind in args.kinds:
        instances = (generate(args.program, kind, seed) for seed in range(1, args.seeds + 1))
        runs = [[solve(args.program, instance, search, args.work_limit)
                 for search in ["--prune none", *args.searches]] for instance in instances]
        cells = [" / ".join(f"{geometric_mean(values):.2f}" for values in zip(*column))
                 for column in zip(*map(ratios, runs))]
        proved = sum(plain.proved for plain, *_ in runs)
        print(f"| `{kind}` | " + " | ".join(cells) + f" | {proved} of {args.seeds} |", flush=True)


if __name__ == "__main__":
    main()
