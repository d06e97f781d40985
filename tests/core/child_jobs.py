"""Jobs for the tests of child processes, apart so that a child need not import pytest."""

import os
import sys
import time


def linger():
    yield os.getpid()
    time.sleep(120)


def die():
    yield "so far"
    os._exit(3)


def imported_with(module):
    __import__(module)
    print("a stray line")
    yield set(sys.modules)


def never_answer(*_):
    time.sleep(120)
    yield


def appears(path):
    for _ in range(6000):
        if path.exists():
            return True
        time.sleep(0.01)
    return False


def answer(call, reply):
    if appears(call):
        reply.touch()
    yield "done"
