"""Showing a job."""

from flask import Response, request
from werkzeug.exceptions import NotFound

from workers.bulk.items import has_items
from workers.jobs import Job

JOBS_PATH = "/v1/jobs"


def found(job: Job | None) -> Job:
    if job is None:
        raise NotFound("there is no such job; it may have expired")
    return job


def job_address(job: Job) -> str:
    return f"{request.script_root}{JOBS_PATH}/{job.id}"


def show_job(job: Job) -> Response:
    address = job_address(job)
    links = {"self": address, "cancel": f"{address}/cancel"}
    if has_items(job):
        links["items"] = f"{address}/items"
    response = Response(job.to_text(links=links) + b"\n", mimetype="application/json")
    response.cache_control.no_store = True
    return response
