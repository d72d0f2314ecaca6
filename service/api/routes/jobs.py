"""Routes for a job that was submitted."""

from collections.abc import Mapping
from http import HTTPStatus

from flask import Response
from werkzeug.exceptions import NotFound

from service.api.jobs import JOBS_PATH, found, own_job, seconds_to_wait, show_job, wait_for
from service.api.offload import begin_transfer
from service.api.routing import RouteGroup
from service.api.schemas.declared import JsonObject
from service.api.schemas.jobs import ANY_JOB, AtOnceQuery, WaitQuery
from service.api.state import current_store

routes = RouteGroup("jobs", JOBS_PATH, "Following, cancelling and deleting jobs.")


@routes.route("GET", "/<job_id>", ANY_JOB, "The job.", query=WaitQuery, problems=[404, 503])
def get(query: Mapping[str, float], job_id: str) -> Response:
    """Fetch a job"""
    return show_job(wait_for(own_job(job_id), seconds_to_wait(query.get("wait"))))


@routes.route(
    "GET", "/<job_id>/proof", JsonObject, "The proof.", query=AtOnceQuery, problems=[404, 503]
)
def proof(_: object, job_id: str) -> Response:
    """Fetch a solve's proof

    Save it as it is, for `dealwise check`.
    """
    job = own_job(job_id)
    if (data := current_store().read_proof(job)) is None:
        why = (job.result or {}).get("no_proof") or "Only a solve with `proof` makes one."
        raise NotFound(f"this job, of kind {job.kind} and {job.status}, has no proof. {why}")
    response = Response(data, mimetype="application/json")
    response.call_on_close(begin_transfer().close)
    response.headers.set("Content-Disposition", "attachment", filename=f"{job.id}.proof.json")
    response.cache_control.no_store = True
    return response


@routes.route(
    "POST", "/<job_id>/cancel", ANY_JOB, "The job.", query=AtOnceQuery, problems=[404, 503]
)
def cancel(_: object, job_id: str) -> Response:
    """Cancel a job

    A job that has already ended stays as it is.
    """
    return show_job(found(current_store().cancel(own_job(job_id).id)))


@routes.route(
    "DELETE", "/<job_id>", None, "The job is gone.", query=AtOnceQuery, problems=[404, 503]
)
def delete(_: object, job_id: str) -> Response:
    """Delete a job

    It is cancelled if it has not ended, and all that it stored is freed.
    """
    current_store().delete(own_job(job_id).id)
    return Response(status=HTTPStatus.NO_CONTENT)
