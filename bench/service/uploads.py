"""The API's peak memory while several large batches are uploaded at once. Linux only.

python -m bench.service.uploads [--uploads 10] [--megabytes 32]
"""

import argparse
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from bench.service.serving import HOST, serving

_PACK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
_ROW_BYTES = 400


def _bodies(size: int) -> dict[str, bytes]:
    """A file and a JSON list of about `size` bytes each, by their media type."""
    rows = size // _ROW_BYTES - 1
    line = " ".join(_PACK).ljust(_ROW_BYTES - 1) + "\n"
    listed = json.dumps(_PACK).ljust(_ROW_BYTES - 1)
    return {
        "text/plain": (line * rows).encode(),
        "application/json": f'{{"deals": [{",".join([listed] * rows)}]}}'.encode(),
    }


def _upload(port: int, media_type: str, body: bytes, _: int) -> int:
    """Submit a batch, delete its job, and return the submission's status."""
    with closing(HTTPConnection(HOST, port)) as connection:
        connection.request("POST", "/v1/klondike/batch", body, {"Content-Type": media_type})
        reply = connection.getresponse()
        reply.read()
        if address := reply.getheader("Location"):
            connection.request("DELETE", address)
            connection.getresponse().read()
        return reply.status


def _mebibytes(pid: int, measure: str) -> int:
    [kibibytes] = re.findall(rf"{measure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) >> 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=10)
    parser.add_argument("--megabytes", type=int, default=32)
    options = parser.parse_args()
    for media_type, body in _bodies(options.megabytes * 10**6).items():
        with serving(workers=1) as served, ThreadPoolExecutor(options.uploads) as pool:
            api = served.parts()["API"][-1].pid
            idle, began = _mebibytes(api, "VmRSS"), time.monotonic()
            upload = partial(_upload, served.port, media_type, body)
            statuses = Counter(pool.map(upload, range(options.uploads)))
            print(
                f"{media_type}: {idle} MiB idle, {_mebibytes(api, 'VmHWM')} MiB at the peak, "
                f"{time.monotonic() - began:.1f} s, statuses {dict(statuses)}"
            )


if __name__ == "__main__":
    main()
