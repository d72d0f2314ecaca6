"""Routes for a job that was submitted."""

from flask import Response

from service.api.group import RouteGroup
from service.api.jobs import JOBS_PATH, found, show_job
from service.api.schemas.jobs import ANY_JOB, AtOnceQuery, WaitQuery
from service.api.state import current_state, current_store
from service.api.waiting import seconds_to_wait, wait_for
from solver.documents import Document

routes = RouteGroup("jobs", JOBS_PATH, "Following and cancelling jobs.")


@routes.route("GET", "/<job_id>", ANY_JOB, "The job.", query=WaitQuery, problems=[404, 503])
def get(query: Document, job_id: str) -> Response:
    """Fetch a job"""
    job = found(current_store().get(job_id))
    return show_job(wait_for(job, seconds_to_wait(query.get("wait"))))


@routes.route(
    "POST", "/<job_id>/cancel", ANY_JOB, "The job.", query=AtOnceQuery, problems=[404, 503]
)
def cancel(_: Document, job_id: str) -> Response:
    """Cancel a job

    A job that has already ended stays as it is.
    """
    job = found(current_store().cancel(job_id))
    current_state().crowding.forget()
    return show_job(job)
