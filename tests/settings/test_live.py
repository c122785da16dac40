import threading
from concurrent.futures import ThreadPoolExecutor, wait

from alfred.settings.live import LiveSettings
from alfred.settings.locations import Profile


def test_a_slow_rereading_does_not_undo_a_later_change(tmp_path):
    has_read, may_go_on = threading.Event(), threading.Event()

    def stored_addresses():
        if threading.current_thread().name.startswith("rereading"):
            has_read.set()
            may_go_on.wait(30)
        return []

    settings = LiveSettings(Profile(tmp_path), stored_addresses)
    settings.change(lambda _: {"undo_send_seconds": 5})
    with ThreadPoolExecutor(1, "rereading") as one, ThreadPoolExecutor(1) as other:
        one.submit(settings.refresh)
        assert has_read.wait(30)
        changing = other.submit(settings.change, lambda _: {"undo_send_seconds": 20})
        wait([changing], 0.5)
        may_go_on.set()
    assert settings().undo_send_seconds == 20
