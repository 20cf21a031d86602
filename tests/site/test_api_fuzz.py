"""Schemathesis against a real server."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.services
def test_no_request_breaks_the_api_or_its_schema(new_server, tmp_path):
    server = new_server(submissions_per_hour=10**6, rooms_per_player=10**6, search_seconds=1)
    program = server.client().signed_up("ada").program()
    known = 'slug = "classic-3"\npool = "scramble"\nname = "ada"\nid = 1'
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{known}\n")
    program.submit("classic-3", "AC AB CB AC BA BC AC")
    options = "--max-examples 25 --seed 1 --phases examples,coverage,fuzzing --suppress-health-check all"
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/v1/openapi.json",
        *options.split(),
    ]
    done = subprocess.run(
        [*command, "--checks", checks, "--header", f"Authorization: Bearer {program.token}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-6000:]
