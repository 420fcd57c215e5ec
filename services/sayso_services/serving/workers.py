"""Runs copies of a server in child processes, replaces any that dies, and adds their metrics to this one's.

A worker ends when its pipe closes, and so does not outlive a parent that is killed.
"""

from __future__ import annotations

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection

from prometheus_client import REGISTRY, Metric

from sayso.errors import ServiceError
from sayso_services.serving import logs, metrics

Work = Callable[[int, Callable[[], None]], None]
"""Takes the worker's number, from 1, and a function to call once it is ready. SIGTERM must end it."""

_SPAWN = multiprocessing.get_context("spawn")  # Forking after gRPC has started hangs.
_RESTART_SECONDS = 1
_METRICS_SECONDS = 2


class Workers:
    def __init__(self, work: Work, count: int) -> None:
        self._stopping = threading.Event()
        self._workers = [_Worker(work, number, self._stopping) for number in range(1, count + 1)]

    def __enter__(self) -> Workers:
        metrics.OTHER_PROCESSES.extend(worker.collect for worker in self._workers)
        return self

    def __exit__(self, *exception: object) -> None:
        """Waits for them to finish their work. An interrupt ends that wait, and them."""
        self.stop()
        try:
            for worker in self._workers:
                worker.supervisor.join()
        finally:
            for worker in self._workers:
                worker.process.kill()

    def wait_until_ready(self) -> None:
        for worker in self._workers:
            worker.has_reported.wait()
            if not worker.is_ready:
                raise ServiceError("a worker process could not start; see the log, or pass --workers 1")

    def stop(self) -> None:
        self._stopping.set()
        for worker in self._workers:
            worker.process.terminate()


class _Worker:
    def __init__(self, work: Work, number: int, stopping: threading.Event) -> None:
        self._work, self._number, self._stopping = work, number, stopping
        self._lock, self.has_reported, self.is_ready = threading.Lock(), threading.Event(), False
        self._read: list[Metric] = []
        self._replaced: list[Metric] = []
        self._start()
        self.supervisor = threading.Thread(target=self._supervise, daemon=True)
        self.supervisor.start()

    def collect(self) -> list[Metric]:
        """As last read, with the counters of the workers that it replaced, so that none falls."""
        with self._lock, contextlib.suppress(EOFError, OSError):
            if self.is_ready:
                while self._pipe.poll():  # An earlier answer that came too late.
                    self._pipe.recv()
                self._pipe.send(None)
                self._read = list(self._pipe.recv()) if self._pipe.poll(_METRICS_SECONDS) else self._read
        return [*self._replaced, *self._read]

    def _start(self) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        with theirs:
            self.process = _SPAWN.Process(target=_run, args=(self._work, self._number, theirs))
            self.process.start()

    def _supervise(self) -> None:
        while True:
            with contextlib.suppress(EOFError, OSError):
                self.is_ready = self._pipe.recv()
            self.has_reported.set()
            self.process.join()
            with self._lock:
                self.is_ready = False
                self._replaced += [each for each in self._read if each.type in ("counter", "histogram")]
                self._read = []
            if self._stopping.wait(_RESTART_SECONDS):
                return
            logs.log("a worker process ended, and is replaced", logging.ERROR, status=self.process.exitcode)
            self._start()
            if self._stopping.is_set():
                self.process.terminate()


def _run(work: Work, number: int, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def answer() -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                pipe.recv()
                pipe.send(list(REGISTRY.collect()))
        os._exit(0)

    threading.Thread(target=answer, daemon=True).start()
    work(number, lambda: pipe.send(True))
