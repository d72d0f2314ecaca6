# Needs Python 3.11 or later and a C compiler. Everything else is installed into $(VENV).

PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
DIST_TOOLS := setuptools Cython build auditwheel patchelf
# `dealwise serve` looks for a server here, after the PATH.
VALKEY := $(VENV)/valkey
BIOME := node_modules/.bin/biome
KERNELS := $(shell find solver -name '*.pyx' -o -name '*.px[di]' -o -name '*.[ch]')
# Debian packages that the tests need, each named like the program that it installs.
SYSTEM_PACKAGES := chromium-headless-shell curl firefox-esr redis-server

.PHONY: run test lint format openapi sanitize dist pins clean system-packages npm-packages
.DELETE_ON_ERROR:
.NOTPARALLEL:

run: $(VENV)/.built ## Serve the API on port 8000; ARGS go to `dealwise serve`
	@exec $(BIN)/dealwise serve $(ARGS)

# With no server to use, `make run` takes conda-forge's Valkey if micromamba is there to fetch it.
ifeq ($(REDIS_URL)$(shell command -v redis-server || command -v valkey-server),)
run: $(if $(shell command -v micromamba),$(VALKEY)/bin/valkey-server)
endif

# A file's tests stay together, as they share servers that are slow to start. Many tests wait
# for those servers, so three at once suit two cores.
test: $(VENV)/.built $(VENV)/.tools system-packages npm-packages ## Run the tests; ARGS go to pytest
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: $(VENV)/.built $(VENV)/.tools $(BIOME) ## Check style, types, imports and openapi.yaml
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint solver
	$(BIN)/mypy solver workers service $(wildcard bench)
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python -m service.api.openapi | diff openapi.yaml -
	$(BIOME) ci --error-on-warnings
	npm run --silent types

format: $(VENV)/.tools $(BIOME) ## Lay the code out
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIOME) check --write

openapi: $(VENV)/.built $(VENV)/.tools ## Write openapi.yaml from the code
	$(BIN)/python -m service.api.openapi > openapi.yaml

# The checked kernels are built in a copy, so that they never replace the fast ones.
# Python itself leaks by design, so leaks are not reported.
sanitize: $(VENV)/.built $(VENV)/.tools ## Run the tests marked `sanitized` under ASan and UBSan
	rm -rf build/sanitize && mkdir -p build/sanitize
	tar -c --exclude='*.so' --exclude=__pycache__ solver workers service tests $(wildcard bench docs) \
		setup.py pyproject.toml README.md LICENSE | tar -x -C build/sanitize
	cd build/sanitize && DEALWISE_CHECKED=1 $(BIN)/python setup.py --quiet build_ext --inplace
	cd build/sanitize && LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) PYTHONMALLOC=malloc \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
		$(BIN)/python -m pytest --capture=sys tests/solver -m sanitized $(ARGS)

# The wheel is built from the sdist. No compiler flag names a processor, so it runs on any.
dist: ## Put the sdist, and a manylinux wheel for $(PYTHON), in dist/
	rm -rf build/dist && mkdir -p dist
	$(PYTHON) -m venv build/dist/tools
	build/dist/tools/bin/pip install --quiet --constraint constraints.txt $(DIST_TOOLS)
	build/dist/tools/bin/python -m build --no-isolation --outdir build/dist
	PATH="$(CURDIR)/build/dist/tools/bin:$$PATH" auditwheel repair --wheel-dir dist build/dist/*.whl
	cp build/dist/*.tar.gz dist/

pins: ## Pin the newest versions that pyproject.toml allows
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet --upgrade $(DIST_TOOLS) '.[test,lint,bench]'
	{ head -n 1 constraints.txt; build/pins/bin/pip freeze --all --exclude pip --exclude dealwise; } \
		> build/pins/constraints.txt
	mv build/pins/constraints.txt constraints.txt

clean: ## Remove everything that was built or installed
	rm -rf $(VENV) node_modules build dist *.egg-info
	find solver -name '*.so' -delete

system-packages:
	@sh .ci/system-packages $(SYSTEM_PACKAGES)

npm-packages: $(BIOME)

$(BIOME): package-lock.json
	@sh .ci/system-packages npm
	if command -v npm >/dev/null; then npm ci --ignore-scripts --no-audit --no-fund; fi
	@touch -c $@

$(VALKEY)/bin/valkey-server: | $(VENV)/.created
	micromamba create --yes --quiet --prefix $(abspath $(VALKEY)) \
		--override-channels --channel conda-forge valkey-server \
		|| echo "Could not install Valkey, so dealwise starts without it." >&2

$(VENV)/.created: constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"dealwise needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --constraint constraints.txt setuptools Cython
	@touch $@

$(VENV)/.built: $(VENV)/.created pyproject.toml setup.py $(KERNELS)
	$(INSTALL) --constraint constraints.txt --no-build-isolation --editable .
	@touch $@

# Installing the extras by name would compile the kernels a second time.
$(VENV)/.tools: $(VENV)/.created pyproject.toml
	$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
		print(*sum(project["optional-dependencies"].values(), []), sep="\n")' > $(VENV)/tools.txt
	$(INSTALL) --constraint constraints.txt --requirement $(VENV)/tools.txt
	@touch $@
