"""The Celery app. A message carries only a job's id: see plagweb.checks.jobs."""

from celery import Celery
from django.conf import settings

SOFT_LIMIT_SECONDS = 25 * 60

app = Celery("plagweb", include=["plagweb.checks.tasks"])
app.conf.update(
    task_ignore_result=True,
    task_soft_time_limit=SOFT_LIMIT_SECONDS,
    task_time_limit=SOFT_LIMIT_SECONDS + 60,
    # Messages are acknowledged early and sent once. The sweep makes up for lost ones and, unlike the
    # broker's redelivery, counts the attempts.
    task_publish_retry=False,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # Spares a warning; ours are never cancelled.
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_lost_wait=1,  # There is no result to wait for.
    worker_max_memory_per_child=1_200_000,  # KiB; a child past it is replaced between jobs.
)

if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            # Or an acknowledgement is a call to Redis. One that fails keeps its prefetch slot for good, and
            # the worker never takes another message.
            "ack_emulation": False,
            "socket_connect_timeout": 2,
            "socket_timeout": 10,  # Or a Redis that hangs would hang every upload.
            "max_retries": 0,
        },
        worker_prefetch_multiplier=1,
    )
else:
    app.conf.update(
        broker_url="filesystem://localhost",
        broker_transport="plagweb.folder_queue:Transport",
        broker_transport_options={
            "data_folder_in": str(settings.DATA_DIR / "queue"),
            "control_folder": str(settings.DATA_DIR / "queue-control"),
            "polling_interval": 0.1,
        },
        # This transport acknowledges only between two-second polls, so any cap would idle the pool.
        worker_prefetch_multiplier=0,
    )
