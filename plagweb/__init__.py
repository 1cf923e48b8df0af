"""The web application and the command line."""

import os

import platformdirs

__version__ = "0.1.0"

# Work runs one process to a core. The numeric libraries read these once, as they load.
for _pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ.setdefault(_pool, "1")

# By default numba writes compiled code beside the source, which an installed package may not allow.
_cache = os.environ.get("PLAGWEB_CACHE_DIR") or platformdirs.user_cache_dir("plagweb")
os.environ.setdefault("NUMBA_CACHE_DIR", f"{_cache}/compiled")
