"""An installed copy serves outside the checkout, with its templates and static files."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.harness.client import Client
from tests.harness.server import ROOT
from tests.harness.services import free_port, is_listening, wait_for


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", "--quiet", *arguments, "--no-deps", "--no-index"], check=True
    )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_serves(tmp_path, cleanup, source, blank_server):
    given = ROOT if source == "wheel" else f"git+{ROOT.as_uri()}"
    pip("wheel", str(given), "--no-build-isolation", "--wheel-dir", tmp_path)
    venv.create(tmp_path / "venv")
    pip("--python", tmp_path / "venv/bin/python", "install", *tmp_path.glob("*.whl"))
    # The dependencies are borrowed. A path file is not read for path files, so the checkout stays out of reach.
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )
    shutil.copytree(blank_server.folder, tmp_path / "data", ignore=shutil.ignore_patterns("static"))
    port, env = free_port(), {"PATH": os.environ["PATH"], "HANOI_DATA_DIR": str(tmp_path / "data")}
    command = [tmp_path / "venv/bin/hanoi", "serve", "--port", str(port)]
    server = cleanup.enter_context(
        subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.DEVNULL)
    )
    cleanup.callback(server.terminate)
    wait_for(lambda: is_listening(port), 90)
    client = Client(f"http://127.0.0.1:{port}").signed_up()
    pages = [
        client.get(path)
        for path in ("/", "/puzzles/classic-5/", "/sandbox/", "/learn/rules/", "/admin/login/")
    ]
    files = {path for page in pages for path in re.findall(r'/static/[^"]+', page.body.decode())}
    assert {response.status for response in (*pages, *map(client.get, files))} == {200}
    assert len(files) > 10
