#!/usr/bin/env python3
"""Compares searches with plain depth-first branch and bound on generated instances.

For each kind of instance and each search, prints the work to reach the optimum and the work to prove it,
as geometric means over the seeds, relative to `--prune none`. Work is in ticks, so the table is the same on
every machine.
"""

from __future__ import annotations

import argparse
import json
import subprocess
from dataclasses import dataclass
from statistics import geometric_mean

KINDS = [
    "maxsat --variables 60 --clauses 600",
    "maxsat --variables 100 --clauses 900 --length 2 --max-weight 10",
    "uniform --cities 100",
    "symmetric --cities 200",
    "asymmetric --cities 300",
]
SEARCHES = ["", "--prune delta", "--prune discrepancy", "--prune delta,discrepancy", "--prune children",
            "--order best-first", "--order layered", "--restart root"]


@dataclass
class Work:
    optimum: int
    to_reach: int
    to_prove: int


def measure(program: str, instance: str, search: str) -> Work:
    command = [program, "-", "--beam-only", "--threads", "1", "--json", *search.split()]
    output = subprocess.run(command, input=instance, capture_output=True, text=True, check=True).stdout
    *events, result = map(json.loads, output.splitlines())
    if result["status"] != "optimal":
        raise RuntimeError(f"{' '.join(command)} ended as {result['status']}")
    last_solution = [event for event in events if event["event"] == "solution"][-1]
    return Work(result["cost"], last_solution["work"], result["work"])


def generate(program: str, kind: str, seed: int) -> str:
    command = [program, "generate", *kind.split(), "--seed", str(seed)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def compare(runs: list[Work], plain: list[Work]) -> str:
    if [run.optimum for run in runs] != [run.optimum for run in plain]:
        raise RuntimeError("two searches disagree on an optimum")
    reach = geometric_mean(run.to_reach / base.to_reach for run, base in zip(runs, plain))
    prove = geometric_mean(run.to_prove / base.to_prove for run, base in zip(runs, plain))
    return f"{reach:.2f} / {prove:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/cabs")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--kinds", nargs="+", default=KINDS, help="words for cabs generate")
    parser.add_argument("--searches", nargs="+", default=SEARCHES, help="options; empty for the default")
    args = parser.parse_args()

    titles = [f"`{search.strip()}`" if search else "default" for search in args.searches]
    print("| reach / prove | " + " | ".join(titles) + " |")
    print("|---" * (len(titles) + 1) + "|")
    for kind in args.kinds:
        instances = [generate(args.program, kind, seed) for seed in range(1, args.seeds + 1)]
        plain = [measure(args.program, instance, "--prune none") for instance in instances]
        cells = [compare([measure(args.program, instance, search) for instance in instances], plain)
                 for search in args.searches]
        print(f"| `{kind}` | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
