"""Running one worker in this process, or several that share a listening socket."""

import importlib
import logging
import multiprocessing
import os
import resource
import signal
import socket
import tempfile
import threading
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, NoReturn

import django
from django.conf import settings
from django.utils.module_loading import import_string
from prometheus_client.multiprocess import mark_process_dead

logger = logging.getLogger(__name__)


def run_worker(server: str, listener: socket.socket) -> NoReturn:
    django.setup()
    module = importlib.import_module(f"hanoi_site.server.{server}_server")
    application = import_string(settings.ASGI_APPLICATION)

    # Each socket is a file, and the usual soft limit of 1,024 is soon reached.
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_240 if hard == resource.RLIM_INFINITY else hard, hard))
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_with, args=[parent], daemon=True).start()
    module.serve(application, listener)
    logger.info("stopped")
    exit_at_once(0)


def exit_at_once(status: int) -> NoReturn:
    """All that was acknowledged is stored. An orderly exit would wait for any search that is running."""
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(status)


def _stop_with(parent: BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def supervise(server: str, listener: socket.socket, count: int) -> None:
    """Keep `count` workers running until told to stop."""
    workers: dict[int, BaseProcess] = {}
    is_stopping = False

    def stop(*args: Any) -> None:
        nonlocal is_stopping
        is_stopping = True

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    with tempfile.TemporaryDirectory(prefix="hanoi-metrics-") as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        while not is_stopping:
            while len(workers) < count:
                worker = multiprocessing.get_context("spawn").Process(
                    target=run_worker, args=(server, listener)
                )
                worker.start()
                workers[worker.sentinel] = worker
                logger.info("worker started", extra={"worker": worker.pid})
            wait(list(workers), timeout=0.2)
            for sentinel, ended in [entry for entry in workers.items() if not entry[1].is_alive()]:
                del workers[sentinel]
                mark_process_dead(ended.pid, metrics)  # type: ignore[no-untyped-call]
                logger.warning("worker ended", extra={"worker": ended.pid, "exit": ended.exitcode})
                time.sleep(0.5)
        listener.close()
        for running in workers.values():
            running.terminate()
        for running in workers.values():
            running.join()
