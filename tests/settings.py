"""The product's settings, with its data in a folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["PLAGWEB_DATA_DIR"] = tempfile.mkdtemp(prefix="plagweb-tests-")
atexit.register(shutil.rmtree, os.environ["PLAGWEB_DATA_DIR"], ignore_errors=True)

from plagweb.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
