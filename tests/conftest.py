import compileall
import os
import signal

import pytest
from hypothesis import settings

import gridcoach
from gridcoach.core.i18n import use_language

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """Where Python may not write bytecode by itself, each command that a test runs would compile it all."""
    compileall.compile_dir(os.path.dirname(gridcoach.__file__), quiet=2)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("GRIDCOACH_LANG", "en")
    for variable in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(variable, raising=False)
    yield
    use_language("en")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every tool, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("GRIDCOACH_ALLOW_NO_SKIP"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = set()
    for item in items:
        if item.get_closest_marker("variations") and not item.get_closest_marker("thorough"):
            if item.function in seen:
                item.add_marker("thorough")
            seen.add(item.function)
