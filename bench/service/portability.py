"""Opens one data directory with several servers in turn, and checks that each has every result.

    python -m bench.service.portability FOLDER...

Each folder holds a `redis-server` or a `valkey-server`. Every process is killed between two turns.
"""

import argparse
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from tests.support.processes import Service

_REQUESTS = {
    "/v1/klondike/solve?wait=60": {"deal": "solvitaire:1"},
    "/v1/klondike/batch?wait=60": {"deals": ["kpat:1", "kpat:2"]},
    "/v1/beggar/simulate?wait=60": {"deck": "JQKA---------" * 4},
}


def _take_turn(folder: Path, data_dir: Path, results: dict[str, object]) -> bool:
    """Whether the server in `folder` has all the `results`, to which it adds some of its own."""
    arguments = ("serve", "--port", 0, "--workers", 1, "--data-dir", data_dir)
    log, path = data_dir / "serve.log", str(folder.resolve())
    service: Any = Service(log, *arguments, PATH=path)  # type: ignore[no-untyped-call]
    try:
        service.wait_until_ready()
        kept = [service.get(job).json().get("result") == result for job, result in results.items()]
        print(f"{folder}: {sum(kept)} of {len(kept)} earlier results", flush=True)
        for path, body in _REQUESTS.items():
            job = service.post(path, body).json()
            results[job["links"]["self"]] = job["result"] or sys.exit(f"no result: {job}")
        return all(kept)
    finally:
        with suppress(psutil.NoSuchProcess):
            supervisor = psutil.Process(service.process.pid)
            for process in (supervisor, *supervisor.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    results: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as data_dir:
        turns = [_take_turn(each, Path(data_dir), results) for each in parser.parse_args().folders]
    sys.exit(not all(turns))


if __name__ == "__main__":
    main()
