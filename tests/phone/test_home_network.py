"""The real command on a home network, made of two network namespaces."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.program import ROOT, environment

pytestmark = pytest.mark.slow


def at_home(trial):
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("needs unshare, nsenter and ip")
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("needs network namespaces")
    command = [*unshare, sys.executable, "-m", "tests.phone.home_network", trial]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, timeout=180)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return json.loads(done.stdout)


@pytest.mark.real_time
def test_each_table_answers_to_a_name_of_its_own():
    assert at_home("names") == [["cards.local", "10.0.0.20", True], ["cards2.local:5252", "10.0.0.20", True]]


def test_the_real_adapter_with_a_gateway_is_chosen_even_under_a_vpn_and_the_others_are_offered():
    assert at_home("choice") == ["10.0.0.20", "192.168.9.9, 172.17.0.1 or 10.8.0.2", True, "10.0.0.20"]


def test_a_phone_plays_on_after_the_computer_has_slept_and_after_its_number_has_changed():
    assert at_home("sleep_and_move") == [True, "10.0.0.33", "10.0.0.33", "You lay"]
