"""The measurements behind bench.sh: whole processes, interleaved, reported as medians and ratios."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 7
LOPSIDED = "step:1,2+step:2,1+step:2,-1+step:0,-2+step:-1,-2+step:-2,0+step:-2,1+step:-1,1"
SUPERPIECE, BASELINE = sys.argv[1:3]
PEER_RADIUS = 5000


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: str


def run(command: list[str]) -> Run:
    """Runs a command, which must succeed: for `verify` and the baseline, that means no mismatch."""
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        child = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def measure(commands: dict[str, list[str]]) -> dict[str, Run]:
    # A new order each round, since a process is slowed by the memory that the one before it has just freed.
    orders = [random.Random(seed).sample(list(commands), len(commands)) for seed in range(ROUNDS)]
    rounds = [{name: run(commands[name]) for name in order} for order in orders]
    medians = {}
    for name in commands:
        runs = [one[name] for one in rounds]
        median = Run(statistics.median(r.seconds for r in runs), max(r.mebibytes for r in runs), runs[0].output)
        print(f"{name:<52} {median.seconds:8.3f} s {median.mebibytes:8.0f} MiB", flush=True)
        medians[name] = median
    return medians


def total(counts: Run) -> int:
    rows = (line.split(",") for line in counts.output.splitlines()[1:])
    return sum(int(distance) * int(cells) for distance, cells in rows)


def ours(*commands: str) -> dict[str, list[str]]:
    return {command: [SUPERPIECE, *command.replace("LOPSIDED", LOPSIDED).split()] for command in commands}


def against_baseline() -> None:
    plain = ["baseline knight 10000", "baseline knight 4000", "baseline lopsided 4000"]
    commands = {name: [BASELINE, *name.split()[1:]] for name in plain} | ours(
        "counts N --radius 10000",
        "verify N --radius 10000",
        "verify --radius 4000",
        "counts zebra --radius 10000",
        "verify zebra --radius 10000",
        "counts LOPSIDED --radius 4000",
        "verify N --radius 3000",
        "verify N --radius 9487",
        "verify N --radius 30000",
        "verify N --radius 50000",
        "table N --radius 10000 --format csv -o /dev/null",
        "table N --radius 10000 --format npy -o /dev/null",
        "heatmap N --radius 10000 -o /dev/null",
    )
    large, small, lopsided, counts, verify, sets, zebra, zebra_verify, uneven, *rest = measure(commands).values()
    tenth, middle, tenfold, _, csv, _, _ = rest
    if total(counts) != int(large.output) or total(uneven) != int(lopsided.output):
        sys.exit("the baseline and superpiece disagree")
    print(f"""
counts N: {large.seconds / counts.seconds:.1f} times faster than the baseline
verify N: {large.seconds / verify.seconds:.1f} times faster, in {verify.mebibytes / large.mebibytes:.2f} of the memory
verify, all 63 sets: {sets.seconds / small.seconds:.2f} times the baseline's time for the knight alone
zebra against knight: {zebra.seconds / counts.seconds:.2f} (counts), {zebra_verify.seconds / verify.seconds:.2f} (verify)
no symmetry: {lopsided.seconds / uneven.seconds:.1f} times faster than the baseline
ten times the cells: {middle.seconds / tenth.seconds:.1f}, then {tenfold.seconds / middle.seconds:.1f} times the time
CSV: {20001**2 / csv.seconds / 1e6:.0f} million cells a second, search included
""")


def against_peers(folder: Path) -> None:
    """The peers are timed inside this process, with their input ready; superpiece as a whole process."""
    import cv2
    import matplotlib.pyplot as plt
    import numpy as np
    import polars as pl

    for piece in "NK":
        run([SUPERPIECE, "table", piece, "--radius", str(PEER_RADIUS), "-o", str(folder / f"{piece}.npy")])
    knight, king = np.load(folder / "N.npy"), np.load(folder / "K.npy")
    frame, mask = pl.DataFrame(knight), (king != 0).astype(np.uint8)
    if not np.array_equal(cv2.distanceTransform(mask, cv2.DIST_C, 3), king):
        sys.exit("OpenCV and superpiece disagree")

    def draw() -> None:
        plt.imshow(knight)
        plt.savefig(folder / "peer.png")
        plt.close()

    peers: list[tuple[str, Callable[[], object], str]] = [
        ("Polars write_csv", lambda: frame.write_csv("/dev/null"), "table N --format csv -o /dev/null"),
        ("matplotlib imshow, savefig", draw, f"heatmap N -o {folder / 'ours.png'}"),
        ("OpenCV distanceTransform", lambda: cv2.distanceTransform(mask, cv2.DIST_C, 3), "counts K"),
    ]
    for name, peer, command in peers:
        pairs = []
        for _ in range(ROUNDS):
            started = time.perf_counter()
            peer()
            seconds = time.perf_counter() - started
            pairs.append((seconds, run([SUPERPIECE, *command.split(), "--radius", str(PEER_RADIUS)]).seconds))
        theirs, own = (statistics.median(times) for times in zip(*pairs, strict=True))
        print(f"{name:<28} {theirs:7.3f} s; superpiece {command.split()[0]} {own:.3f} s: {theirs / own:.1f} times faster")


against_baseline()
if "--peers" in sys.argv:
    with tempfile.TemporaryDirectory() as scratch:
        against_peers(Path(scratch))
