"""The page at `/docs`, which shows the OpenAPI document and tries its routes."""

from flask import Response
from flask_swagger_ui import get_swaggerui_blueprint

# The default layout has a badge that sends the page's address to another host.
_OPTIONS = {"app_name": "dealwise API", "layout": "BaseLayout", "validatorUrl": None}
_POLICY = "default-src 'self' 'unsafe-inline' data:; base-uri 'none'; frame-ancestors 'none'"

blueprint = get_swaggerui_blueprint("/docs", "/openapi.json", _OPTIONS)


@blueprint.after_request  # type: ignore[untyped-decorator]
def _protect(response: Response) -> Response:
    """It shares an origin with the players' page, which keeps an API key."""
    response.headers["Content-Security-Policy"] = _POLICY
    return response
