"""Runs a command at a terminal, waits for a text, and then types keys or, given none, closes the terminal.

Usage: at_terminal.py TEXT KEYS COMMAND...
Prints the exit code and all that was shown, as JSON.
"""

import contextlib
import json
import os
import pty
import sys

awaited, keys, *command = sys.argv[1:]
pid, terminal = pty.fork()
if pid == 0:
    os.execvp(command[0], command)

shown = b""
while awaited.encode() not in shown:
    shown += os.read(terminal, 4096)
if keys:
    os.write(terminal, keys.encode())
    with contextlib.suppress(OSError):
        while more := os.read(terminal, 4096):
            shown += more
else:
    os.close(terminal)
print(json.dumps({"code": os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), "shown": shown.decode()}))
