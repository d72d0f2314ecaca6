"""Prints openapi.yaml: `python -m service.api.openapi`. It needs PyYAML, which the tests bring."""

from pathlib import Path

import yaml

from service.api.app import create_app
from service.settings import Settings
from workers.store import Store

_FIRST_KEYS = ("openapi", "info", "tags", "paths")


def _main() -> None:
    settings = Settings()
    app = create_app(Store.embedded(settings, Path(":memory:")), settings)
    served = app.test_client().get("/openapi.json").get_json()
    print("# Written by `make openapi` from the code. Do not edit.")
    print(yaml.safe_dump(dict.fromkeys(_FIRST_KEYS) | served, sort_keys=False, width=100), end="")


if __name__ == "__main__":
    _main()
