"""`python -m cleave` is the `cleave` command, for when pip's scripts are not on the PATH."""

import os
import signal
import subprocess
import sys

from ._programs import find_program

if __name__ == "__main__":
    command = [find_program(), *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process. The program gets Ctrl+C too, and needs time to clear up.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
