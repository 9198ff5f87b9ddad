import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import cleave
from support import FREEDOOM, InNewFolder


def long_call(**keywords):
    """It would take minutes."""
    return cleave.commands.nodes(FREEDOOM, output="built.wad", target="vanilla", **keywords)


class LongCalls(InNewFolder):
    def test_progress_rises_from_0_to_1_on_the_callers_thread(self):
        seen = []
        cleave.commands.check(FREEDOOM, progress=lambda fraction: seen.append((fraction, threading.get_ident())))
        self.assertEqual(seen, sorted(seen))
        self.assertEqual((seen[0][0], seen[-1][0]), (0, 1))
        self.assertEqual({thread for _, thread in seen}, {threading.get_ident()})

    def test_what_progress_raises_stops_the_work(self):
        fractions = iter([None] * 3)
        with self.assertRaises(ZeroDivisionError):
            long_call(progress=lambda _: next(fractions, 0) == 0 and 1 / 0)
        self.assertEqual(os.listdir(), [])

    def test_what_progress_raises_at_the_end_is_not_lost(self):
        with self.assertRaises(ZeroDivisionError):
            cleave.commands.info(FREEDOOM, progress=lambda fraction: 1 / (1 - fraction))

    def test_ctrl_c_from_another_thread_stops_the_work(self):
        """That thread runs at all only because the call has released the GIL."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for threads in 1, 2:
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
                long_call(threads=threads)
            self.assertEqual(os.listdir(), [])

    def test_python_may_end_while_a_daemon_thread_reports(self):
        script = """if True:
            import cleave, sys, threading
            started = threading.Event()
            options = dict(output="built.wad", target="vanilla", progress=lambda _: started.set())
            threading.Thread(target=cleave.commands.nodes, args=sys.argv[1:], kwargs=options, daemon=True).start()
            started.wait()
        """
        done = subprocess.run([sys.executable, "-c", script, FREEDOOM], capture_output=True)
        self.assertEqual((done.returncode, done.stderr, os.listdir()), (0, b"", []))

    def test_threads_may_share_a_file(self):
        wad = cleave.open(FREEDOOM, map="MAP01-MAP04")
        with ThreadPoolExecutor(4) as pool:
            models = list(pool.map(lambda name: cleave.build_glb(wad.map(name), threads=1), wad.map_names))
        self.assertEqual(models, [cleave.build_glb(level) for level in wad])
