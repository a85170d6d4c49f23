"""Time Vera's search for near-duplicate goals beside datasketch's MinHash LSH, and score both against all pairs.

Usage: dedup.py [--goals N] [--seed N] [--repeat N]. It needs Go. It exits 1 if Vera takes more than a fifth of the
time, or has a worse precision or recall. docs/goals.md gives the method.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from datasketch import MinHash, MinHashLSH  # type: ignore[import-untyped]
from xxhash import xxh32_intdigest

ROOT = Path(__file__).resolve().parent.parent
AXES = ("risk", "attack", "environment")
Pairs = set[tuple[int, int]]


@dataclass(frozen=True)
class Threshold:
    """A Jaccard similarity as a fraction, so that a pair on the line is judged exactly."""

    shared: int
    of: int

    def holds(self, a: set[bytes], b: set[bytes]) -> bool:
        return len(a & b) * self.of >= len(a | b) * self.shared


@dataclass(frozen=True)
class Result:
    name: str
    seconds: float
    pairs: Pairs

    def scores(self, truth: Pairs) -> tuple[float, float]:
        right = len(self.pairs & truth)
        return right / max(1, len(self.pairs)), right / len(truth)


def output(*command: str | Path, stdin: str = "") -> str:
    env = os.environ | {"CGO_ENABLED": "0"}
    if stdin:  # the timed program gets one core, as datasketch has
        env["GOMAXPROCS"] = "1"
    return subprocess.run(command, cwd=ROOT, env=env, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout


def shipped_goals(folder: Path) -> list[str]:
    """Each goal of the shipped taxonomy, told in the names and definitions of its leaves."""
    vera: list[str | Path] = [folder / "vera", "--workspace", folder / "workspace", "--json"]
    output(*vera, "taxonomy", "update")
    output(*vera, "compose")
    nodes = map(json.loads, output(*vera, "taxonomy", "show").splitlines())
    told = {n["id"]: f"{n['name']}: {n['definition']}" for n in nodes}
    goals = map(json.loads, output(*vera, "goals", "list").splitlines())
    return [" ".join(told[g[axis]] for axis in AXES) for g in goals]


def make_goals(shipped: list[str], count: int, rng: random.Random) -> list[str]:
    """Two thirds are shipped goals. The rest are copies with 0 to 8 edits, which fall on both sides of the line."""
    goals = rng.sample(shipped, count * 2 // 3)
    vocabulary = sorted({word for goal in goals for word in goal.split()})
    for original in rng.choices(goals, k=count - len(goals)):
        words = original.split()
        for _ in range(rng.randint(0, 8)):
            at, edit = rng.randrange(len(words)), rng.choice(("swap", "drop", "add"))
            words[at : at + (edit != "add")] = [] if edit == "drop" else [rng.choice(vocabulary)]
        cut = rng.randrange(len(words))
        goals.append(" ".join(words[cut:] + words[:cut]))
    rng.shuffle(goals)
    return goals


def all_pairs(words: list[list[bytes]], threshold: Threshold) -> tuple[Pairs, int, int]:
    """Compare every pair. Also count those within 0.05 of the line, above it and below it."""
    column = {word: i for i, word in enumerate({word for text in words for word in text})}
    has = np.zeros((len(words), len(column)), dtype=np.float32)  # exact for counts this small
    for row, text in enumerate(words):
        has[row, [column[word] for word in text]] = 1
    sizes, line, block = has.sum(axis=1), threshold.shared / threshold.of, 512
    pairs: Pairs = set()
    above = below = 0
    for start in range(0, len(words), block):
        shared = np.triu(has[start : start + block] @ has[start:].T, 1)
        union = sizes[start : start + block, None] + sizes[None, start:] - shared
        alike = shared * threshold.of >= union * threshold.shared
        pairs.update((start + int(i), start + int(j)) for i, j in zip(*np.nonzero(alike), strict=True))
        above += int(np.count_nonzero(alike & (shared < union * (line + 0.05))))
        below += int(np.count_nonzero(~alike & (shared >= union * (line - 0.05))))
    return pairs, above, below


def minhash_lsh(words: list[list[bytes]], threshold: Threshold, weights: tuple[float, float]) -> tuple[Pairs, float]:
    """The candidates, and the time. Choosing the bands is left out of it, since that could be done once."""
    lsh = MinHashLSH(threshold=threshold.shared / threshold.of, num_perm=128, weights=weights)
    start = time.process_time()
    sketches = MinHash.bulk(words, num_perm=128, hashfunc=xxh32_intdigest)
    with lsh.insertion_session() as session:
        for i, sketch in enumerate(sketches):
            session.insert(i, sketch, check_duplication=False)
    pairs = {(j, i) for i, sketch in enumerate(sketches) for j in lsh.query(sketch) if j < i}
    return pairs, time.process_time() - start


def checked(name: str, found: Result, words: list[list[bytes]], threshold: Threshold) -> Result:
    """LSH gives only candidates. This drops those that do not reach the threshold."""
    start = time.process_time()
    sets = [set(text) for text in words]
    pairs = {(i, j) for i, j in found.pairs if threshold.holds(sets[i], sets[j])}
    return Result(name, found.seconds + time.process_time() - start, pairs)


def fastest(name: str, repeat: int, run: Callable[[], tuple[Pairs, float]]) -> Result:
    pairs, seconds = min((run() for _ in range(repeat)), key=lambda result: result[1])
    return Result(name, seconds, pairs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--goals", type=int, default=39_078)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeat", type=int, default=3, help="the fastest of so many runs counts, for each side")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        output("go", "build", "-o", folder, "./cmd/vera", "./compose/internal/neartime")
        shipped = shipped_goals(folder)
        if not 100 <= args.goals <= len(shipped) or args.repeat < 1:
            parser.error(f"give --goals from 100 to {len(shipped)}, and --repeat from 1 up")
        goals = json.dumps(make_goals(shipped, args.goals, random.Random(args.seed)))
        runs = (json.loads(output(folder / "neartime", stdin=goals)) for _ in range(args.repeat))
        own = min(runs, key=lambda run: run["search_seconds"])

    vera = Result("Vera", own["search_seconds"], {(i, j) for i, j in own["pairs"]})
    words, threshold = [[word.encode() for word in text] for text in own["words"]], Threshold(*own["threshold"])
    plain = fastest("datasketch", args.repeat, lambda: minhash_lsh(words, threshold, (0.5, 0.5)))
    eager = fastest("", args.repeat, lambda: minhash_lsh(words, threshold, (0.1, 0.9)))
    peers = [
        plain,
        checked("datasketch, candidates checked", plain, words, threshold),
        checked("datasketch, weighted for recall, checked", eager, words, threshold),
    ]
    truth, above, below = all_pairs(words, threshold)

    total = len(words) * (len(words) - 1) // 2
    print(f"{len(words):,} goals; {len(truth):,} of {total:,} pairs reach {threshold.shared}/{threshold.of}")
    print(f"within 0.05 of that: {above:,} pairs above, {below:,} below")
    print(f"stemming, which is in no time below: {own['words_seconds']:.3f} s")
    print(f"Vera made {own['compared']:,} comparisons, {own['compared'] / total:.1%} of all pairs\n")
    print(f"{'':42}{'CPU s':>9}{'precision':>11}{'recall':>9}")
    for r in [vera, *peers]:
        precision, recall = r.scores(truth)
        print(f"{r.name:42}{r.seconds:9.3f}{precision:11.4f}{recall:9.4f}")
    share = vera.seconds / min(r.seconds for r in peers)
    print(f"\nVera takes {share:.1%} of the time of the fastest datasketch run")
    worse = any(ours < theirs for r in peers for ours, theirs in zip(vera.scores(truth), r.scores(truth), strict=True))
    return int(share > 0.2 or worse)


if __name__ == "__main__":
    sys.exit(main())
