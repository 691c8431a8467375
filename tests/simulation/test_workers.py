import os
import signal
import sys

import pytest

from boardrace.cli.workers import worker_pool


def test_more_workers_than_windows_allows_a_process_pool(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        with worker_pool(256) as pool:
            windows.undo()
            assert pool.submit(os.getpid).result() != os.getpid()


def test_an_error_in_a_worker_comes_back_with_its_traceback():
    with worker_pool(2) as pool:
        with pytest.raises(FileNotFoundError) as raised:
            pool.submit(os.stat, "no such file").result()
        assert "Traceback" in raised.value.__notes__[0]
        assert pool.submit(abs, -1).result() == 1


@pytest.mark.skipif(sys.platform == "win32", reason="has no signal masks")
def test_a_worker_is_born_deaf_to_ctrl_c():
    with worker_pool(2) as pool:
        assert signal.SIGINT in pool.submit(signal.pthread_sigmask, signal.SIG_BLOCK, []).result()
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
