import sys
import uuid

import redis
from celery import Celery

from tests.server import Process
from tests.services import Redis, wait_for

ONE_PART = """
from plagweb.serving.supervisor import Part, supervise
supervise([Part("worker", "imports", 1)], [])
"""


def test_a_worker_that_loses_redis_in_mid_stream_takes_messages_again(tmp_path):
    Process(tmp_path, "migrate").run()
    with Redis() as queue:
        env = {"REDIS_URL": queue.url, "DJANGO_SETTINGS_MODULE": "plagweb.settings"}

        def send_and_wait(count, until_left):
            with (
                Celery(broker=queue.url, set_as_current=False, fixups=()) as app,
                app.connection_for_write() as broker,
            ):
                for _ in range(count):
                    app.send_task("plagweb.run_job", [str(uuid.uuid4())], queue="imports", connection=broker)
            with redis.Redis.from_url(queue.url) as client:
                wait_for(lambda: client.llen("imports") <= until_left, 60, every=0.01)

        with Process(tmp_path, "worker", env=env, program=(sys.executable, "-c", ONE_PART)):
            for _ in range(4):
                send_and_wait(500, until_left=450)
                queue.stop()
                queue.start()
            send_and_wait(10, until_left=0)
