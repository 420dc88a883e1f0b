import sys
import time

from appealcast.core.training.background import Training


def start(*lines):
    return Training([sys.executable, "-u", "-c", "\n".join(["import sys, time", *lines])])


def test_progress_is_followed_past_stray_output_and_cancel_stops_the_process():
    run = start(
        "print('a warning'); print('[1]')",
        """print('{"stage": "data.train.starting", "done": 0.25}', file=sys.stderr)""",
        "time.sleep(600)",
    )
    while run.stage is None:
        assert run.is_running
        time.sleep(0.01)
    run.cancel()
    assert (run.done, run.cancelled, run.is_running, run.result, run.error) == (0.25, True, False, None, None)


def test_the_verdict_an_error_and_a_crash_are_each_reported():
    finished = start("""print('{"kept": "old", "new_msle": 2.0}')""")
    refused = start("""print('{"error": "importing.empty", "values": {"file": "x"}}'); sys.exit(2)""")
    crashed = start("raise MemoryError('no room')")
    for run in (finished, refused, crashed):
        run.wait()
    assert (finished.result["kept"], finished.error) == ("old", None)
    assert str(refused.error) == "x holds no rows."
    assert "status 1" in str(crashed.error) and "no room" in str(crashed.error)
