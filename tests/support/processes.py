"""Waiting for things that other processes do. The suite's time-out ends a wait that never would."""

import time

import psutil


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


def children_running(module, parent=None):
    """The live children of a process (by default this one) that were started with `python -m module`."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        try:
            if module in child.cmdline():
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE  # a container may have nobody to collect orphans
    except psutil.NoSuchProcess:
        return True
