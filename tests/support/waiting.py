import time


def until(holds, seconds=30):
    """For what another thread or process will do. The limit only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.005)
    return result
