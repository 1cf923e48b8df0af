"""The programs that the tests need: the machine's own, or else fetched."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
import rattler

IS_ROOT = os.geteuid() == 0
# PostgreSQL refuses to run as root, and the user that it runs as cannot enter root's home.
PREFIXES = Path(
    platformdirs.site_cache_dir("plagweb-tests") if IS_ROOT else platformdirs.user_cache_dir("plagweb-tests")
)
CONDA_PACKAGES = {"initdb": "postgresql", "redis-server": "redis-server", "tesseract": "tesseract"}
FONT_PACKAGE = "font-ttf-dejavu-sans-mono"  # Despite its name, it holds DejaVuSans.


def find(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[4]))
    if found := (debian[-1] if debian else shutil.which(name)):
        return Path(found)
    return _fetched(CONDA_PACKAGES[name]) / "bin" / name


def font(name):
    return (
        next(Path("/usr/share/fonts").rglob(f"{name}.ttf"), None)
        or _fetched(FONT_PACKAGE) / "fonts" / f"{name}.ttf"
    )


def chromium():
    """The machine's Chromium, or None for Playwright's own."""
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


def install_chromium():
    if not chromium() and IS_ROOT and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium", "fonts-dejavu-core"], check=False)
    if not chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


def _fetched(package):
    prefix = PREFIXES / package
    if not (prefix / "complete").exists():
        print(f"Fetching {package} from conda-forge", flush=True)
        asyncio.run(_install(package, prefix))
        (prefix / "complete").touch()
    return prefix


async def _install(package, prefix):
    records = await rattler.solve(
        ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, show_progress=False)
