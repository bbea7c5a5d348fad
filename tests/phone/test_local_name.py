import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import ROOT, environment

pytestmark = pytest.mark.slow


@pytest.mark.real_time
def test_each_table_on_a_home_network_answers_to_a_name_of_its_own():
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("needs unshare, nsenter and ip")
    unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
    if subprocess.run([*unshare, "true"], capture_output=True).returncode:
        pytest.skip("needs network namespaces")
    script = Path(__file__).with_name("home_network.py")
    done = subprocess.run(
        [*unshare, sys.executable, script], cwd=ROOT, env=environment(), capture_output=True, text=True, timeout=180
    )
    assert done.returncode == 0 and not done.stderr, done.stderr
    assert json.loads(done.stdout) == [
        ["cards.local", "192.168.77.1", True],
        ["cards2.local:5252", "192.168.77.1", True],
    ]
