import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from service.settings import Settings, plan_processes
from solver.errors import InputError
from tests.support.processes import ROOT, environment
from workers.settings import WorkerSettings

GIB = 1 << 30
KEY = "0123456789abcdef"


@pytest.fixture
def read(monkeypatch):
    def from_environment(variables, **overrides):
        monkeypatch.setattr(os, "environ", environment(**variables))
        return Settings.from_environment(**overrides)

    return from_environment


def test_options_win_over_variables_and_those_over_defaults(read):
    variables = {"DEALWISE_PORT": "1", "DEALWISE_WORKERS": "3", "DEALWISE_HOST": ""}
    settings = read(variables, port=0, workers=None)
    assert (settings.port, settings.workers, settings.host) == (0, 3, "127.0.0.1")


@pytest.mark.parametrize("redis_url", [None, "redis://localhost/2"])
def test_a_child_process_reads_the_same_settings(read, redis_url):
    settings = Settings(redis_url=redis_url, data_dir=Path("/a b"), max_search_seconds=0.5)
    settings = replace(settings, allowed_hosts=("a.example", "b.example"))
    assert read(settings.to_environment()) == settings


@pytest.mark.parametrize(
    ("variable", "text", "cause"),
    [
        ("DEALWISE_PORT", "70000", "must be a whole number from 0 to 65535, not '70000'"),
        ("DEALWISE_WORKERS", "0", "must be a whole number from 1 to 1024, not '0'"),
        ("DEALWISE_API_KEYS", "secret", "must list keys of 16 ASCII characters or more"),
        ("DEALWISE_API_KEYS", ",", "must list keys of 16 ASCII characters or more"),
        ("DEALWISE_KEEP_SECONDS", "1h", "must be a whole number from 5 to 31536000, not '1h'"),
        ("DEALWISE_MAX_SEARCH_SECONDS", "nan", "must be a number from 0.001 to 86400, not 'nan'"),
        (
            "DEALWISE_PORT",
            "9" * 5000,
            "must be a whole number from 0 to 65535, not '999999999999...9999999999999'",
        ),
        ("DEALWISE_LOG_LEVEL", "loud", "must be one of debug, info, warning, error"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_value_is_refused_by_name(read, variable, text, cause):
    with pytest.raises(InputError) as refusal:
        read({variable: text})
    assert (refusal.value.field, refusal.value.cause) == (variable, cause)


def test_a_worker_reads_its_own_settings_and_none_of_the_api_s(monkeypatch):
    variables = environment(DEALWISE_KEEP_SECONDS="60", DEALWISE_API_KEYS="too-short")
    monkeypatch.setattr(os, "environ", variables)
    assert WorkerSettings.from_environment() == WorkerSettings(keep_seconds=60)


def test_the_manual_names_only_real_settings():
    manuals = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    named = set(re.findall(r"`(DEALWISE_[A-Z_]+)", manuals))
    assert "DEALWISE_WORKERS" in named
    assert named <= set(Settings().to_environment())


def test_what_kubernetes_makes_up_for_a_service_is_no_setting(read):
    assert read({"DEALWISE_PORT": "tcp://10.0.0.7:9000"}).port == 8000


@pytest.mark.parametrize("name", ["DEALWISE_API_KEY", "DEALWISE_APIKEYS", "DEALWISE_KEYS"])
def test_a_misspelt_setting_is_refused_rather_than_leave_the_api_open(read, name):
    with pytest.raises(InputError, match="did you mean DEALWISE_API_KEYS"):
        read({name: KEY}).check_environment()


def test_a_clients_own_variable_is_only_named_in_a_warning(read, caplog):
    variables = {"DEALWISE_URL": "x", "DEALWISE_API_KEY": KEY, "DEALWISE_API_KEYS": KEY}
    read({**variables, "DEALWISE_SERVICE_HOST": "10.0.0.7"}).check_environment()
    named = [message.split()[0] for message in caplog.messages if "not a setting" in message]
    assert named == ["DEALWISE_URL", "DEALWISE_API_KEY"]


@pytest.fixture
def machine(monkeypatch):
    def pretend(cores, memory):
        monkeypatch.setattr("service.settings.usable_cores", lambda: cores)
        monkeypatch.setattr("service.settings.usable_memory", lambda: memory)

    return pretend


@pytest.mark.parametrize("cores", [1, 2, 8, 64])
@pytest.mark.parametrize("memory", [GIB * 7 // 8, 2 * GIB, 6 * GIB, 24 * GIB, 256 * GIB])
def test_by_default_everything_fits_in_the_memory(read, machine, cores, memory):
    machine(cores, memory)
    settings = read({})
    assert settings.peak_memory_bytes <= memory
    assert settings.workers == 1 or settings.search_memory_bytes >= GIB // 4
    processes, each = plan_processes(None)
    assert processes * each < memory


def test_a_large_machine_gets_the_largest_defaults(read, machine):
    machine(64, 256 * GIB)
    settings = read({})
    assert (settings.workers, settings.max_batch_bytes) == (8, 32 << 20)
    assert settings.search_memory_bytes == settings.store_memory_bytes == GIB
    assert plan_processes(None) == (64, GIB)


def test_the_defaults_make_room_for_what_is_given(read, machine):
    machine(8, 16 * GIB)
    many = read({}, workers=20)
    assert (many.workers, many.peak_memory_bytes <= 16 * GIB) == (20, True)
    assert plan_processes(40).memory_bytes < 16 * GIB / 40
    deep = read({"DEALWISE_SEARCH_MEMORY_BYTES": str(GIB)})
    assert (deep.search_memory_bytes, deep.peak_memory_bytes <= 16 * GIB) == (GIB, True)
    read({"DEALWISE_SEARCH_MEMORY_BYTES": str(5 * GIB)})
    assert plan_processes(None) == (3, 5 * GIB)


def test_settings_that_cannot_fit_are_named_in_a_warning(read, machine, caplog):
    machine(2, 2 * GIB)
    read({"DEALWISE_SEARCH_MEMORY_BYTES": str(GIB)}).check_environment()
    assert "but there is room for 2048" in caplog.text
