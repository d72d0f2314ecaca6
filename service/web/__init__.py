"""The page for players. It is a client of the public API like any other."""

from flask import Blueprint, Response, render_template

_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "font", "img", "connect")),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With no policy to make them, no text can become markup or script.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)

blueprint = Blueprint(
    "web", __name__, static_folder="static", static_url_path="/static", template_folder="templates"
)


@blueprint.get("/")
def page() -> str:
    return render_template("page.html")


@blueprint.after_request
def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = "; ".join(_POLICY)
    return response
