#!/usr/bin/env python3
"""Chooses the interpreter's superinstructions: superinstructions.py CORTADO > src/optimize/superinstructions.in

It samples the straight runs of instructions in javac, Rhino, H2 and the programs of `training`, none of which is a
benchmark. Then it adds superinstructions one by one, each time the one that saves the most dispatches.
It needs JDK 25 as JDK25_HOME, and Debian's `rhino` and `libh2-java`.
"""

import heapq
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

COUNT = 320
LONGEST = 3
ROOT = Path(__file__).resolve().parents[2]
TRAINING = ROOT / "tests/tools/training"

Run = tuple[str, ...]


def commands(scratch: str) -> list[tuple[float, list[str]]]:
    """Each program with its weight. Small loops gain most from superinstructions, so the algorithms count most."""
    jdk = os.environ["JDK25_HOME"]
    subprocess.run([f"{jdk}/bin/javac", "-d", scratch, TRAINING / "Algorithms.java"], check=True)
    listing = subprocess.run([f"{jdk}/bin/java", "-cp", scratch, "Algorithms"], check=True, capture_output=True)
    on_jdk = ["--jdk", jdk, "-cp", "/usr/share/java/js.jar:/usr/share/java/h2.jar"]
    return [
        (3, [*on_jdk, "com.sun.tools.javac.Main", "-d", scratch, str(TRAINING / "Algorithms.java")]),
        (2, [*on_jdk, "org.mozilla.javascript.tools.shell.Main", str(TRAINING / "script.js")]),
        (2, [*on_jdk, "org.h2.tools.RunScript", "-url", "jdbc:h2:mem:", "-script", str(TRAINING / "script.sql")]),
        *[(1, ["--no-jdk", "-cp", scratch, "Algorithms", name]) for name in listing.stdout.decode().split()],
    ]


def sample(cortado: str, arguments: list[str]) -> Counter[Run]:
    done = subprocess.run([cortado, "-Xint", "-XX:+SampleRuns", *arguments], check=True, capture_output=True, text=True)
    return Counter(tuple(line.split()[1:]) for line in done.stderr.splitlines() if line.startswith("run "))


def dispatches(run: Run, chosen: set[Run]) -> int:
    """As the loop does, takes the longest superinstruction each time."""
    count = position = 0
    while position < len(run):
        position += next((n for n in range(LONGEST, 1, -1) if run[position : position + n] in chosen), 1)
        count += 1
    return count


def choose(weights: dict[Run, float]) -> list[Run]:
    """The best first."""
    homes: dict[Run, set[Run]] = defaultdict(set)
    for run in weights:
        for length in range(2, LONGEST + 1):
            for start in range(len(run) - length + 1):
                homes[run[start : start + length]].add(run)
    chosen: set[Run] = set()
    ranking: list[Run] = []

    def saving(part: Run) -> float:
        more = chosen | {part}
        return sum(weights[run] * (dispatches(run, chosen) - dispatches(run, more)) for run in sorted(homes[part]))

    # A saving mostly shrinks as others are chosen, so only the best is worked out again.
    queue = sorted((-saving(part), part) for part in homes)
    while len(chosen) < COUNT:
        _, part = heapq.heappop(queue)
        entry = (-saving(part), part)
        if entry <= queue[0]:
            chosen.add(part)
            ranking.append(part)
        else:
            heapq.heappush(queue, entry)
    return ranking


def main() -> None:
    weights: dict[Run, float] = defaultdict(float)
    with tempfile.TemporaryDirectory() as scratch:
        for weight, arguments in commands(scratch):
            runs = sample(sys.argv[1], arguments)
            total = sum(len(run) * count for run, count in runs.items())
            for run, count in runs.items():
                weights[run] += weight * count / total
    print("// Written by tests/tools/superinstructions.py, the best first.\n[")
    for part in choose(weights):
        print(f"    &[{', '.join(part)}],")
    print("]")


if __name__ == "__main__":
    main()
