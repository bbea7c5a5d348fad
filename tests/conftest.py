"""What holds for every test: a home of its own, repeatable property tests, and no quiet skips in CI."""

import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import accessible_cards  # noqa: F401 (turns telemetry off before any test can load onnxruntime)
from tests.support.rig import SoundServer, why_unavailable

# A run in the background ignores Ctrl+C, and so would every game that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")

# A sound server plays on whether or not a test keeps up, and a speaker gives up on a voice after a few seconds.
REAL_TIME_FIXTURES = {"sound", "new_speaker"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


# First, so that -m sees the marks.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        # A parameter may have a fixture's name.
        parameters = item.callspec.params if hasattr(item, "callspec") else ()
        if REAL_TIME_FIXTURES.intersection(item.fixturenames).difference(parameters):
            item.add_marker(pytest.mark.real_time)
    if not config.getoption("--all"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session", autouse=True)
def _home_for_wider_fixtures(tmp_path_factory):
    """Module and session fixtures start before a test's own home exists, and must not reach the real one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ACCESSIBLE_CARDS_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def cards_home(tmp_path_factory):
    """This test's empty folder for saves and settings."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ACCESSIBLE_CARDS_HOME", str(home))
        yield home


@pytest.fixture(autouse=True)
def _no_unmarked_sound_server(request):
    """Or a test that starts its own would share the cores in CI, and fail only now and then."""

    def refuse(_):
        pytest.fail("A test that starts a sound server needs the sound fixture or @pytest.mark.real_time.")

    with pytest.MonkeyPatch.context() as patch:
        if not request.node.get_closest_marker("real_time"):
            patch.setattr(SoundServer, "__enter__", refuse)
        yield


@pytest.fixture
def sound(monkeypatch):
    """A private PulseAudio, which every worker started from here on will use."""
    if reason := why_unavailable(display=False):
        pytest.skip(reason)
    with SoundServer() as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server


def _forbid_skip(report):
    if os.environ.get("ACCESSIBLE_CARDS_NO_SKIPS") == "1" and report.skipped and not hasattr(report, "wasxfail"):
        reason = str(report.longrepr[2])
        if "../shared" not in reason:
            report.outcome = "failed"
            report.longrepr = f"ACCESSIBLE_CARDS_NO_SKIPS forbids this. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))
