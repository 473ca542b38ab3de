"""Runs graphs in a child process, which is replaced when the runtime crashes or hangs."""

import contextlib
import gc
import multiprocessing
import os
import resource
import signal
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from .graph import Data, Graph
from .runtime import End, Model, Outcome, Runtime

_CPU_SECONDS = 0.5
_WALL_SECONDS = 10.0
_MEMORY_BYTES = 4 << 30
# Kernels that write out of bounds spoil the heap for later graphs, and some leak.
_GRAPHS_IN_A_LIFE = 1000


def _serve(runtime: Runtime, connection: Connection) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    while True:
        request = connection.recv()
        signal.setitimer(signal.ITIMER_PROF, _CPU_SECONDS)
        try:
            for outcome in runtime.run(*request):
                connection.send(outcome)
        except Exception as error:  # A fault of the harness, which must not pass for a crash of the runtime.
            connection.send(RuntimeError(repr(error)))


class Worker:
    """Forks, so that TensorFlow is imported once. The parent must never run it, as threads do not survive a fork."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._child: tuple[BaseProcess, Connection] | None = None
        self._graphs = 0

    def run(self, graph: Graph, model: Model, feeds: Sequence[Mapping[str, Data]]) -> list[Outcome]:
        """A crash ends the list: the other feeds would mostly crash too, and a new child is dear."""
        self._graphs += 1
        if self._graphs % _GRAPHS_IN_A_LIFE == 0:
            self.stop()
        outcomes: list[Outcome] = []
        connection = self._connection()
        with contextlib.suppress(EOFError, ConnectionError):
            connection.send((graph, model, feeds))
            while len(outcomes) < len(feeds) and connection.poll(_WALL_SECONDS):
                if isinstance(outcome := connection.recv(), Exception):
                    raise outcome
                outcomes.append(outcome)
        if len(outcomes) < len(feeds):
            outcomes.append(Outcome(End.CRASHED, message="crash" if connection.poll() else "deadlock"))
            self.stop()
        return outcomes

    def _connection(self) -> Connection:
        if self._child is None:
            gc.freeze()  # Or the child's collector would copy every page.
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("fork").Process(
                target=_serve, args=(self._runtime, theirs), daemon=True
            )
            process.start()
            theirs.close()
            self._child = process, ours
        return self._child[1]

    def stop(self) -> None:
        if self._child is not None:
            process, connection = self._child
            process.kill()
            process.join()
            connection.close()
            self._child = None
