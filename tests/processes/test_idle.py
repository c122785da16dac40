import gc
import weakref

from alfred.processes.idle import WhileUsed
from tests.support.processes import wait_until


class Large:
    pass


def test_it_is_loaded_once_while_it_is_used():
    held = WhileUsed(Large)
    assert held() is held()


def test_it_is_let_go_when_idle_and_loaded_again():
    held = WhileUsed(Large, idle_seconds=0.01)
    first = weakref.ref(held())
    wait_until(lambda: first() is None)
    assert isinstance(held(), Large)


def test_it_is_let_go_though_garbage_from_the_frozen_start_refers_to_it():
    held = WhileUsed(Large, idle_seconds=0.5, in_cycles=True)
    first, garbage = weakref.ref(held()), [held()]
    garbage.append(garbage)
    gc.freeze()
    del garbage
    try:
        wait_until(lambda: first() is None)
        wait_until(gc.get_freeze_count)
    finally:
        gc.unfreeze()
