"""The web application and the command line."""

import os

__version__ = "0.1.0"

# Work runs one process to a core. The numeric libraries read these once, as they load.
for _pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ.setdefault(_pool, "1")
