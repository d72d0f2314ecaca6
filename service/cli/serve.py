"""The commands that run the service. Each imports Redis and RQ only once it is run."""

from pathlib import Path

import click

from service.cli.options import PROCESSES
from service.settings import Settings
from workers.jobs import QueueName

_QUEUE_GROUPS = {
    QueueName.INTERACTIVE: "interactive",
    QueueName.LONG: "interactive",
    QueueName.BULK: "bulk",
}

_host = click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
_port = click.option(
    "--port", type=click.IntRange(0, 65535), help="0 takes any free port.  [default: 8000]"
)
_workers = click.option(
    "--workers",
    type=PROCESSES,
    metavar="N",
    help="Jobs that one client may run at once on each queue.  [default: fitted to the machine]",
)
data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where `serve` keeps jobs.  [default: ~/.local/share/dealwise]",
)


@click.command()
@_host
@_port
@_workers
@data_dir
def serve(**options: object) -> None:
    """Run the API, the workers and the job store together.

    The store is the Redis at REDIS_URL, or else a private redis-server or valkey-server, or else
    a SQLite file.
    """
    from service.deploy.launch import serve_all

    serve_all(Settings.from_environment(**options))


@click.command()
@_host
@_port
def api(**options: object) -> None:
    """Run only the API, on the Redis at REDIS_URL."""
    from service.deploy.launch import serve_api

    serve_api(Settings.from_environment(**options))


@click.command()
@_workers
@click.option(
    "--queue",
    type=click.Choice(["interactive", "bulk"]),
    help="Work only on bulk jobs, or only on all the others.",
)
def worker(workers: int | None, queue: str | None) -> None:
    """Run only workers, on the Redis at REDIS_URL."""
    from service.deploy.launch import serve_workers

    queues = [name for name in QueueName if queue in (None, _QUEUE_GROUPS[name])]
    serve_workers(Settings.from_environment(workers=workers), queues)
