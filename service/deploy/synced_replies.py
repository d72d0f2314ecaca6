"""Holding each reply about a job until the private Redis has that job on the disk."""

import logging
from pathlib import Path

import gevent
from flask import Flask, Response, request

from service.api.jobs import JOBS_PATH
from service.api.problems import Unavailable, from_http_error
from service.deploy import append_only

logger = logging.getLogger(__name__)


def sync_before_replies(app: Flask, data_dir: Path) -> None:
    """Sync Redis's files before a reply accepts a job, shows one or confirms its deletion."""

    @app.after_request
    def sync(response: Response) -> Response:
        if response.status_code < 300 and (response.location or request.path.startswith(JOBS_PATH)):
            try:
                gevent.get_hub().threadpool.apply(append_only.sync, (data_dir,))
            except OSError as error:
                logger.error("cannot sync the jobs in %s: %s", data_dir, error.strerror)
                response.close()
                cause = "the job store cannot write to its disk"
                return from_http_error(Unavailable("store-full", cause))
        return response
