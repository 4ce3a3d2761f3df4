"""A bot that asks the Python process which has started the arena. It is run as a script, so that it starts quickly."""

import os
import socket
import sys

if __name__ == "__main__":
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as caller, caller.makefile("rb") as answers:
        caller.sendall(os.environ["INAROW_RELAY_KEY"].encode() + b"\n")
        for line in sys.stdin:
            if line.startswith("hello"):
                print("ready", flush=True)
            elif line.startswith("turn "):
                caller.sendall(f"{sys.argv[2]} {line}".encode())
                print("move", answers.readline().decode().strip(), flush=True)
