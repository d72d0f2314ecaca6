"""A client of the API that holds every reply to what the OpenAPI document promises."""

import jsonschema_rs

from service.api.app import create_app
from workers.store import Store


def connect_app(settings):
    """The app of one API process, with its own connections to the settings' Redis."""
    return create_app(Store.connect(settings, waiters=settings.max_waiters), settings)


class Client:
    """Replies are Flask's test responses. A field that is not documented fails the test."""

    def __init__(self, app):
        self.app = app
        self._client = app.test_client()
        self._spec = _closed(self._client.get("/openapi.json").json)

    def get(self, path, **options):
        return self.open("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.open("POST", path, **({} if body is None else {"json": body}), **options)

    def open(self, method, path, **options):
        response = self._client.open(path, method=method, **options)
        self._check(method, response)
        return response

    def result(self, path, body):
        """The result of a job that must succeed."""
        job = self.post(path, body, headers={"Prefer": "wait=60"}).json
        assert job["status"] == "succeeded", job
        return job["result"]

    def refusal(self, path, body):
        """The problem document for a body that must be refused."""
        response = self.post(path, body)
        assert response.status_code == 422, response.json
        return response.json

    def _check(self, method, response):
        routes = self.app.url_map.bind("localhost")
        if not routes.test(response.request.path, method):
            return
        rule, _ = routes.match(response.request.path, method, return_rule=True)
        documented = self._spec["paths"].get(rule.rule.replace("<", "{").replace(">", "}"))
        if documented is None:
            return
        promised = documented[method.lower()]["responses"][str(response.status_code)]
        if "content" not in promised:
            assert not response.data
            return
        schema = promised["content"][response.mimetype]["schema"]
        if response.is_json:
            whole = {**schema, "components": self._spec["components"]}
            errors = jsonschema_rs.iter_errors(whole, response.json, validate_formats=True)
            faults = [(error.instance_path, error.message[-200:]) for error in errors]
            assert not faults, f"the reply does not fit its schema: {faults[:5]}"


def _closed(spec):
    for schema in spec["components"]["schemas"].values():
        if schema.get("properties"):
            schema["additionalProperties"] = False
        for field in schema.get("properties", {}).values():
            if field.get("anyOf", [])[1:] == [{"type": "null"}]:
                # It means the same, but a fault is then named rather than the whole value.
                field["else"], field["if"] = field.pop("anyOf")
    return spec
