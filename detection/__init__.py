"""Plagiarism detection as a plain library: no Django, no Celery, no database."""

import os

# These libraries report their use to their makers unless told otherwise before they load.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
