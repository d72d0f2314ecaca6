"""Routes for load balancers and process managers."""

from flask import Response, jsonify
from marshmallow import fields
from werkzeug.exceptions import ServiceUnavailable

from service.api.problems import RETRY_AFTER_SECONDS
from service.api.routing import RouteGroup
from service.api.schemas.base import Answer, Choice, about
from service.api.state import current_state, current_store
from workers.jobs import QueueName
from workers.store.admission import require_accepting
from workers.store.health import is_suspended

routes = RouteGroup("probes", "", "Whether the service is up.")


class Health(Answer):
    status = Choice("Anything else is an error status.", ["ok"])


class Readiness(Health):
    workers = fields.Dict(
        values=fields.Integer(), metadata=about("The number of live workers on each queue.")
    )


@routes.route("GET", "/healthz", Health, "The API is running.")
def health() -> Response:
    """Is the API alive?

    It asks nothing of the job store.
    """
    return jsonify(status="ok")


@routes.route("GET", "/readyz", Readiness, "A job would be run.", problems=[503])
def readiness() -> Response:
    """Would a job be run?

    The job store must answer, take writes and have room, and the interactive queue must have a
    worker that is not suspended.
    """
    current_state().server.require_disk()
    require_accepting(current_store())
    if is_suspended(current_store()):
        cause = "the workers are suspended; run `rq resume`"
        raise ServiceUnavailable(cause, retry_after=RETRY_AFTER_SECONDS)
    workers = {name: queue.count_workers() for name, queue in current_store().queues.items()}
    if not workers[QueueName.INTERACTIVE]:
        raise ServiceUnavailable("no worker is running", retry_after=RETRY_AFTER_SECONDS)
    return jsonify(status="ok", workers=workers)
