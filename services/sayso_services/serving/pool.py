"""Runs one function in a process for each core, for CPU-bound work that holds the GIL.

The standard pools outlive a parent that is killed. These processes end when their pipe closes.
"""

from __future__ import annotations

import contextlib
import multiprocessing
import queue
import signal
from collections.abc import Callable
from concurrent.futures import CancelledError
from multiprocessing.connection import Connection

import grpc

from sayso.errors import SaysoError, ServiceError
from sayso_services.serving import metrics
from sayso_services.serving.cores import core_count

_SPAWN = multiprocessing.get_context("spawn")  # Forking after gRPC has started hangs.


class ProcessPool:
    def __init__(self, work: Callable[[bytes], bytes]) -> None:
        self._work = work
        self.size = core_count()
        self._idle: queue.LifoQueue[Connection | None] = queue.LifoQueue()
        for _ in range(self.size):
            self._idle.put(None)  # A process starts only when all that have started are busy.

    def run(self, request: bytes, context: grpc.ServicerContext) -> bytes:
        with (
            metrics.QUEUE_LENGTH.labels("pool").track_inprogress(),
            metrics.QUEUE_SECONDS.labels("pool").time(),
        ):
            pipe = self._idle.get()
        try:
            if not context.is_active():
                raise CancelledError
            pipe = pipe or self._start()
            pipe.send_bytes(request)
            answer: bytes | SaysoError = pipe.recv()
        except (EOFError, OSError):
            pipe = None
            raise ServiceError(
                "a worker process ended; "
                "it may have run out of memory, so allow more or set PYTHON_CPU_COUNT lower"
            ) from None
        finally:
            self._idle.put(pipe)
        if isinstance(answer, SaysoError):
            raise answer
        return answer

    def _start(self) -> Connection:
        ours, theirs = _SPAWN.Pipe()
        with theirs:
            _SPAWN.Process(target=_serve, args=(self._work, theirs), daemon=True).start()
        return ours


def _serve(work: Callable[[bytes], bytes], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, OSError):
        while True:
            request, answer = pipe.recv_bytes(), object()
            try:
                answer = work(request)
            except SaysoError as error:
                answer = error
            except Exception as error:  # Its message may quote the text.
                answer = ServiceError(
                    f"a worker process failed with {type(error).__name__}; "
                    "this is a bug in Sayso, so please report it"
                )
            pipe.send(answer)
