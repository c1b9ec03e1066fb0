import json

import pytest


@pytest.fixture
def asked_workspace(toy_workspace):
    return toy_workspace


@pytest.fixture
def ask(run, asked_workspace):
    """Runs a command on `asked_workspace`, which a module may override, and returns its JSON."""

    def ask(*words):
        result = run(*words, "-w", asked_workspace.path, "--format", "json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return ask
