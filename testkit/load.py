"""Calls made one after another, from several threads, for as long as a block lasts."""

import itertools
import threading


class Load:
    def __init__(self, call, threads, pause_seconds=0):
        """`call` takes a number that no other call gets."""
        self.done, self.failures = 0, []
        self._call, self._pause_seconds, self._numbers = call, pause_seconds, itertools.count()
        self._stop, self._lock = threading.Event(), threading.Lock()
        self._threads = [threading.Thread(target=self._work) for _ in range(threads)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception):
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _work(self):
        while not self._stop.wait(self._pause_seconds):
            try:
                self._call(next(self._numbers))
            except Exception as error:
                self.failures.append(error)
            with self._lock:
                self.done += 1
