"""Two faults that only code inside the processes can cause. Python loads this if it is on PYTHONPATH."""

import os
import signal
import sys
from pathlib import Path


def sabotage(tally):
    sys.path.insert(0, str(Path.cwd()))
    import plagweb  # noqa: F401 (It must set the thread counts before NumPy loads.)

    # isort: split
    import celery

    import detection.reading

    send, read = celery.Celery.send_task, detection.reading.read

    def note(event):
        with tally.open("a") as file:
            print(event, file=file)

    def send_twice(*arguments, **options):
        send(*arguments, **options)
        note("doubled")
        return send(*arguments, **options)

    def read_or_die(data, name, *arguments):
        if name == "poison.txt":
            note("poisoned")
            os.kill(os.getpid(), signal.SIGKILL)
        return read(data, name, *arguments)

    celery.Celery.send_task, detection.reading.read = send_twice, read_or_die


if {"plagweb", "plagweb.serving.parts"} & set(sys.orig_argv[:3]):
    sabotage(Path(os.environ["SABOTAGE_TALLY"]))
