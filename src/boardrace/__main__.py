"""Starts the command line."""

import sys


def run() -> None:
    try:
        from boardrace.cli import main, stopping

        stopping.run_as_process(lambda: main(prog_name="boardrace"))
    except KeyboardInterrupt:  # Before the command line has taken charge of Ctrl-C.
        sys.exit("Stopped.")


if __name__ == "__main__":
    run()
