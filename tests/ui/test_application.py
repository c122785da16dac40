import signal
import subprocess
import sys
import threading

import pytest
from PySide6.QtGui import QColor

from alfred.ui import theme

RUN = """
import pathlib, sys
from alfred.settings.locations import Profile
from alfred.ui.application import run_window
sys.exit(run_window(Profile(pathlib.Path(sys.argv[1])), prepare=lambda engine: print("open", flush=True)))
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_window_cleanly(tmp_path, number):
    command = [sys.executable, "-c", RUN, str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "open\n"
        process.send_signal(number)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 0
    assert [line for line in errors.splitlines() if "This plugin does not support" not in line] == []


def test_a_slow_call_delays_neither_quick_ones_nor_quitting(launch):
    owner, never, threads = launch(), threading.Event(), []
    owner.window.bridge.quick(owner.window, lambda engine: threading.current_thread(), threads.append)
    owner.until(lambda: threads)
    owner.window.bridge.slow(owner.window, lambda engine: never.wait(), threads.append)
    owner.settle()
    owner.quit()
    never.set()
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


def test_a_bug_in_a_call_is_shown_and_logged(launch, profile):
    owner = launch()
    owner.window.bridge.quick(owner.window, lambda engine: 1 / 0)
    owner.sees("Alfred hit a bug (ZeroDivisionError)")
    assert "ZeroDivisionError" in profile.log.read_text()


def luminance(name):
    channels = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in QColor(name).getRgbF()]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_aa_contrast(colours):
    inks, papers = (colours.text, colours.muted, colours.accent), (colours.surface, colours.chrome, colours.selection)
    pairs = [(ink, paper) for ink in inks for paper in papers] + [("white", colours.fill)]
    pairs += [(colours.ink(tone), colours.wash(tone)) for tone in ("info", "good", "warning", "danger")]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
