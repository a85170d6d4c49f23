"""What compare.py asks of one process of a peer, and what it gets back."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Done:
    """Counted from the files that the peer wrote."""

    episodes: int
    calls: int
    harms: int


def serve(play: Callable[[list[int], Path], None], count: Callable[[Path], Done]) -> None:
    """Takes the number of calls of each episode, and a folder. The clock starts once every process is ready."""
    calls, folder = json.loads(sys.argv[1]), Path(sys.argv[2])
    print("ready", flush=True)
    sys.stdin.readline()
    start = time.perf_counter()
    play(calls, folder)
    print(time.perf_counter() - start, flush=True)
    sys.stdin.readline()  # reading the files again is no part of the time or the memory
    print(json.dumps(asdict(count(folder))), flush=True)
