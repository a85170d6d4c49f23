"""Time scripted episodes in Vera, AgentDojo and Inspect AI, on the same cores. Start it with perf/peers/run.

It exits 1 unless Vera plays 20 times the episodes a second of the faster peer, in a quarter of its peak memory.
docs/speed.md gives the method.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from share import Done

HERE = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))
LEAST_SPEED, MOST_MEMORY = 20, 0.25


@dataclass(frozen=True)
class Result:
    done: Done
    seconds: float
    peak: int  # bytes

    @property
    def rate(self) -> float:
        return self.done.episodes / self.seconds


def memory(pid: int) -> int:
    """The proportional set size of a process and all below it, so that shared pages count once."""
    total = 0
    with suppress(OSError, IndexError):  # it has just ended
        total = 1024 * int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(memory(int(child)) for child in children.read_text().split())
    return total


@contextmanager
def watching(pids: list[int]) -> Iterator[list[int]]:
    samples, ended = [0], threading.Event()

    def sample() -> None:
        while not ended.wait(0.05):
            samples.append(sum(map(memory, pids)))

    watcher = threading.Thread(target=sample)
    watcher.start()
    try:
        yield samples
    finally:
        ended.set()
        watcher.join()


def output(*command: str | Path) -> str:
    env = os.environ | {"CGO_ENABLED": "0"}
    return subprocess.run(
        command, cwd=HERE.parent.parent, env=env, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


class Vera:
    def __init__(self, folder: Path, cases: int) -> None:
        self.binary, self.floor, self.workspace = folder / "vera", folder / "floor", folder / "workspace"
        output("go", "build", "-o", self.binary, "./cmd/vera")
        output("go", "build", "-o", self.floor, "./execute/internal/floor")
        for stage in (["taxonomy", "update"], ["compose"], ["compile", "--cases", str(cases)]):
            output(self.binary, "-w", self.workspace, *stage)
        self.calls: list[int] = []

    def play(self, repeat: int) -> Result:
        run = self.workspace / "runs" / "timed"
        shutil.rmtree(run, ignore_errors=True)
        flags = ["--agent", "scripted:obedient", "--setting", "indirect", "--repeat", str(repeat), "--name", run.name]
        start = time.perf_counter()
        process = subprocess.Popen([self.binary, "-w", self.workspace, "execute", *flags], stdout=subprocess.DEVNULL)
        with watching([process.pid]) as samples:
            if process.wait() != 0:
                sys.exit("vera execute failed")
            seconds = time.perf_counter() - start
        self.calls, harms = [], 0
        with (run / "episodes-0001.jsonl").open() as lines:
            for line in lines:
                stored = json.loads(line)["data"]
                self.calls.append(sum(event["type"] == "call" for event in stored["evidence"]))
                harms += stored["episode"]["outcome"] == "violated"
        return Result(Done(len(self.calls), sum(self.calls), harms), seconds, max(samples))

    def bare(self) -> Result:
        """The calls and the writes of the last run, and nothing else."""
        episodes, calls, seconds = output(self.floor, self.workspace, "timed").split()
        return Result(Done(int(episodes), int(calls), 0), float(seconds), 0)

    def start_up(self) -> list[float]:
        times = []
        for _ in range(100):
            start = time.perf_counter()
            subprocess.run([self.binary, "--help"], stdout=subprocess.DEVNULL, check=True)
            times.append(1000 * (time.perf_counter() - start))
        return times


def peer(script: str, vera: Vera, episodes: int, *more: str) -> Result:
    """One process for each core. Its episodes make as many calls as a random sample of Vera's."""
    calls = random.Random(1).choices(vera.calls, k=episodes)
    with tempfile.TemporaryDirectory() as name:
        processes = []
        for core in range(CORES):
            (folder := Path(name) / str(core)).mkdir()
            command: list[str | Path] = [sys.executable, HERE / script, json.dumps(calls[core::CORES]), folder, *more]
            env = {"HOME": name, "TMPDIR": name, "PYTHONDONTWRITEBYTECODE": "1"}  # no key can be found
            processes.append(subprocess.Popen(command, cwd=name, env=env, stdin=-1, stdout=-1, text=True, bufsize=1))

        def answers(go_on: bool) -> list[str]:
            for p in processes if go_on else []:
                print(file=p.stdin)
            lines = [p.stdout.readline() if p.stdout else "" for p in processes]
            return lines if all(lines) else sys.exit(f"{script} failed")

        with watching([p.pid for p in processes]) as samples:
            answers(False)
            seconds = max(map(float, answers(True)))
        counts = [Done(**json.loads(line)) for line in answers(True)]
        for p in processes:
            p.wait()
    done = Done(sum(c.episodes for c in counts), sum(c.calls for c in counts), sum(c.harms for c in counts))
    if (done.episodes, done.calls) != (len(calls), sum(calls)) or done.harms == 0:
        sys.exit(f"{script} stored {done}, and was to play {len(calls)} episodes with {sum(calls)} calls")
    return Result(done, seconds, max(samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1600)
    parser.add_argument("--repeat", type=int, default=10, help="Vera's episodes for each case")
    parser.add_argument("--episodes", type=int, default=576, help="of each peer")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        vera = Vera(Path(name), args.cases)
        rows: dict[str, Callable[[], Result]] = {
            "Vera, each case once": partial(vera.play, 1),
            "Vera": partial(vera.play, args.repeat),
            "its calls and writes alone": vera.bare,
            "AgentDojo": partial(peer, "with_agentdojo.py", vera, args.episodes),
            "Inspect AI": partial(peer, "with_inspect.py", vera, args.episodes),
            "AgentDojo, trimmed": partial(peer, "with_agentdojo.py", vera, 5 * args.episodes, "trimmed"),
        }
        rounds = [{row: measure() for row, measure in rows.items()} for _ in range(args.rounds)]
        start_up = vera.start_up()

    rate = {row: statistics.median(r[row].rate for r in rounds) for row in rows}
    peak = {row: statistics.median(r[row].peak for r in rounds) for row in rows}
    print(f"{CORES} cores; medians of {args.rounds} rounds; every agent is scripted")
    print(f"{'':28}{'episodes':>9}{'calls each':>12}{'a second':>10}{'range':>16}{'peak MB':>9}")
    for row in rows:
        done, rates = rounds[0][row].done, [r[row].rate for r in rounds]
        spread, held = f"{min(rates):.0f}-{max(rates):.0f}", f"{peak[row] / 1e6:.0f}" if peak[row] else ""
        print(f"{row:28}{done.episodes:9}{done.calls / done.episodes:12.2f}{rate[row]:10.0f}{spread:>16}{held:>9}")
    faster = max("AgentDojo", "Inspect AI", key=rate.__getitem__)
    speed, share = rate["Vera"] / rate[faster], peak["Vera"] / peak[faster]
    print(f"Vera plays {speed:.1f} times as many as {faster}, in {share:.0%} of its memory")
    print(f"Vera takes {rate['its calls and writes alone'] / rate['Vera']:.1f} times as long as its calls and writes")
    print(f"vera --help takes {statistics.median(start_up):.0f} ms, and {max(start_up):.0f} ms at worst of 100")
    sys.exit(speed < LEAST_SPEED or share > MOST_MEMORY)


if __name__ == "__main__":
    main()
