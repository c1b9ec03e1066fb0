import pytest


@pytest.fixture(autouse=True)
def no_job_fails_unexpectedly(caplog):
    """The app turns any exception in a job into a message, which must not hide it from a test."""
    yield
    failures = [each for each in caplog.get_records("call") if each.name.endswith("tui.jobs")]
    if failures:
        raise failures[0].exc_info[1]
