#!/usr/bin/env python
"""The `plagweb` command, for a checkout."""

from plagweb.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
