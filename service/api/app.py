"""Putting the Flask app together."""

from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from service import web
from service.api import observability, problems, security
from service.api.openapi.page import register_docs
from service.api.routes import items, jobs, probes, questions
from service.api.schemas.base import describe_field
from service.api.schemas.jobs import ANY_JOB
from service.api.smorest import Api
from service.api.state import EXTENSION, Server, State
from service.settings import Settings
from workers.store import Store

_GROUPS = dict.fromkeys([*questions.GROUPS.values(), items.routes, jobs.routes, probes.routes])
_CONFIG = {
    "API_TITLE": "dealwise",
    "API_VERSION": "1",
    "OPENAPI_VERSION": "3.1.0",
    "API_SPEC_OPTIONS": {
        "info": {
            "description": "A solver and analysis service for Klondike and Beggar-My-Neighbour. "
            "A submission answers with a job. Send `Prefer: wait=10` to get its result in the same "
            "reply, or fetch the job until it has ended.\n\n[Back to the board](/)",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "components": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        "security": [{}, {"key": []}],
    },
}


class _Json(DefaultJSONProvider):
    sort_keys = False


def create_app(store: Store, settings: Settings, server: Server | None = None) -> Flask:
    app = Flask("service", static_folder=None)
    app.config.update(_CONFIG)
    app.json = _Json(app)
    app.url_map.merge_slashes = False  # Merging answers with a redirect, which is not JSON.
    app.extensions[EXTENSION] = State(store, settings, server or Server())
    api = Api(app)
    api.ma_plugin.converter.add_attribute_function(describe_field)
    _document_any_job(api.spec)
    for group in _GROUPS:
        api.register_blueprint(group.blueprint)
    register_docs(app, api.spec)
    app.register_blueprint(web.blueprint)
    app.register_blueprint(observability.blueprint)
    observability.record_requests(app)
    problems.register_handlers(app)
    security.register_checks(app, settings)
    return app


def _document_any_job(spec: Any) -> None:
    references: dict[str, str] = {}
    for group in _GROUPS:
        for kinds, schema in group.job_schemas.items():
            spec.components.schema(schema.__name__, schema=schema)
            references |= dict.fromkeys(kinds, f"#/components/schemas/{schema.__name__}")
    any_job = {
        "oneOf": [{"$ref": reference} for reference in dict.fromkeys(references.values())],
        "discriminator": {"propertyName": "kind", "mapping": references},
    }
    spec.components.schema(ANY_JOB, any_job)
