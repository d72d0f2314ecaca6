"""`/openapi.json`, and the page at `/docs` that shows that document and tries its routes."""

import json
from functools import cache

from apispec import APISpec
from flask import Flask, Response
from flask_swagger_ui import get_swaggerui_blueprint

_DOCUMENT_PATH = "/openapi.json"
# The default layout has a badge that sends the page's address to another host.
_OPTIONS = {"app_name": "dealwise API", "layout": "BaseLayout", "validatorUrl": None}
_VIEWPORT = '<meta name="viewport" content="width=device-width, initial-scale=1">'
_POLICY = "default-src 'self' 'unsafe-inline' data:; base-uri 'none'; frame-ancestors 'none'"


def register_docs(app: Flask, spec: APISpec) -> None:
    @cache
    def document() -> str:
        """Written only once, as neither a key nor the rate limit guards it."""
        return json.dumps(spec.to_dict(), indent=2)

    @app.get(_DOCUMENT_PATH)
    def openapi() -> Response:
        return Response(document(), mimetype="application/json")

    page = get_swaggerui_blueprint("/docs", _DOCUMENT_PATH, _OPTIONS)
    page.after_request(_add_content_policy)
    page.after_request(_fit_phones)
    app.register_blueprint(page)


def _add_content_policy(response: Response) -> Response:
    """The docs page shares an origin with the players' page, which keeps an API key."""
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def _fit_phones(response: Response) -> Response:
    """Gives the library's page a viewport, without which a phone shrinks it."""
    if response.mimetype == "text/html" and not response.direct_passthrough:
        response.set_data(response.get_data(as_text=True).replace("<head>", f"<head>{_VIEWPORT}"))
    return response
