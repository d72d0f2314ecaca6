"""An operator's commands on the job store. Each imports Redis once it is run."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.options import COUNT
from service.cli.output import BAD_INPUT, FAILED, complain
from service.cli.serve import data_dir
from service.settings import Settings
from solver.errors import InputError, counted

if TYPE_CHECKING:
    from workers.store import Store

_ROW = "{:32} {:>13} {:>13}  {:9} {:16} {}"


@click.command()
@click.option("--top", type=COUNT, default=20, metavar="N", help="Jobs to list.  [default: 20]")
@data_dir
def jobs(top: int, data_dir: Path | None) -> None:
    """List the stored jobs, the largest first.

    The store is the Redis at REDIS_URL, or else the one in the data directory.
    """
    with _store(data_dir) as store:
        sizes = store.records.sizes()
        reserved = {job.id: job.reserved_bytes for job in map(store.get_open, sizes) if job}
        click.echo(_ROW.format("Job", "Bytes", "Reserved", "Status", "Kind", "Created"))
        for job_id in sorted(sizes, key=lambda id: -sizes[id] - reserved.get(id, 0))[:top]:
            if job := store.get(job_id):
                amounts = (f"{sizes[job_id]:,}", f"{reserved.get(job_id, 0):,}")
                click.echo(_ROW.format(job_id, *amounts, job.status, job.kind, job.created_at))
    click.echo(
        f"{counted(len(sizes), 'job')}: {sum(sizes.values()):,} bytes, "
        f"and {sum(reserved.values()):,} more reserved."
    )


@click.command()
@click.argument("named", metavar="[JOB]...", nargs=-1)
@click.option("--ended", is_flag=True, help="Only jobs that have ended.")
@click.option(
    "--larger-than", type=click.IntRange(0), metavar="BYTES", help="Only jobs that store more."
)
@data_dir
def purge(
    named: tuple[str, ...], ended: bool, larger_than: int | None, data_dir: Path | None
) -> None:
    """Cancel jobs, and free all that they stored.

    It takes the jobs that are named, or else all, and of those the ones that fit every option.
    """
    if not (named or ended or larger_than is not None):
        raise InputError("name the jobs to purge, or give --ended or --larger-than")
    with _store(data_dir) as store:
        sizes, freed = store.records.sizes(), []
        for job_id in named or sizes:
            is_spared = sizes.get(job_id, 0) <= (larger_than or 0) or (
                ended and store.get_open(job_id)
            )
            if not is_spared and store.delete(job_id):
                freed.append(sizes[job_id])
    click.echo(f"Purged {counted(len(freed), 'job')}, of {sum(freed):,} bytes.")
    if unknown := [job_id for job_id in named if job_id not in sizes]:
        complain(f"there is no job {', '.join(unknown)}")
        sys.exit(BAD_INPUT)


@contextmanager
def _store(data_dir: Path | None) -> Iterator["Store"]:
    from service.deploy.data_dir import data_path
    from service.deploy.private_redis import has_redis_files, running_url
    from workers.store import Store, StoreError
    from workers.store.health import explain
    from workers.store.sqlite import FILE_NAME

    settings = Settings.from_environment(data_dir=data_dir)
    file = data_path(settings) / FILE_NAME
    if settings.redis_url and not data_dir:
        store = Store.connect(settings)
    elif file.exists() and not has_redis_files(file.parent):
        store = Store.embedded(settings, file)
    else:
        store = Store.connect(replace(settings, redis_url=running_url(settings)))
    try:
        yield store
    except StoreError as error:
        complain(explain(error))
        sys.exit(FAILED)
