"""Pretrained models, fetched into the user's cache folder on first need."""

import asyncio
import os
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock

from detection.text.skipped import Skipped

SPACY_PACKAGE = "spacy-model-en_core_web_md 3.8.*"
SPACY_TIMEOUT_SECONDS = 300
SENTENCE_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SENTENCE_NETWORK = "onnx/model_quantized.onnx"
SENTENCE_TOKENIZER = "tokenizer.json"
RETRY_SECONDS = 600  # An offline machine should not wait for the network in every check.

_failed_at: dict[Path, float] = {}


class ModelUnavailableError(Exception):
    """A model is not in the cache and could not be downloaded. The message is fit for a report."""


@dataclass(frozen=True)
class Model:
    name: str
    analysis: str
    download: Callable[[Path], Path]  # Fills a scratch folder and returns the part to keep.

    def folder(self) -> Path:
        """Where the model is, downloading it first if need be."""
        folder = cache_folder() / "models" / self.name
        if folder.is_dir():
            return folder
        message = f"The model {self.name} could not be downloaded."
        if folder in _failed_at and time.monotonic() < _failed_at[folder] + RETRY_SECONDS:
            raise ModelUnavailableError(message)
        try:
            self._install(folder)
        except OSError as error:
            _failed_at[folder] = time.monotonic()
            raise ModelUnavailableError(message) from error
        return folder

    def missing(self) -> list[Skipped]:
        """Empty if the model can be used."""
        try:
            self.folder()
        except ModelUnavailableError as error:
            return [Skipped(self.analysis, str(error))]
        return []

    def _install(self, folder: Path) -> None:
        scratch = folder.with_name(f"{self.name}.partial")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{self.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(scratch, ignore_errors=True)
                self.download(scratch).rename(folder)
                shutil.rmtree(scratch, ignore_errors=True)


def cache_folder() -> Path:
    return Path(os.environ.get("PLAGWEB_CACHE_DIR") or platformdirs.user_cache_dir("plagweb"))


def fetch_all() -> list[Skipped]:
    """Fetches what the cache lacks, and names the analyses that must do without."""
    return SENTENCE_MODEL.missing() + SPACY_MODEL.missing()


def _download_sentence_model(scratch: Path) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import httpx  # type: ignore[attr-defined]  # Exported lazily.

    try:
        for name in (SENTENCE_TOKENIZER, SENTENCE_NETWORK):
            hf_hub_download(SENTENCE_REPOSITORY, name, local_dir=scratch)
    except httpx.HTTPError as error:
        raise ConnectionError(str(error)) from error
    return scratch


def _download_spacy_model(scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.exceptions import ExtractError, GatewayError
    from rattler.package_streaming import download_and_extract

    async def download() -> None:
        gateway = Gateway(cache_dir=scratch / "channel")
        found = await gateway.query(["conda-forge"], ["noarch"], [SPACY_PACKAGE], recursive=False)
        records = [record for channel in found for record in channel]
        if not records:
            raise FileNotFoundError(SPACY_PACKAGE)
        newest = max(records, key=lambda record: (record.version, record.build_number))
        await download_and_extract(Client(), newest.url, scratch / "package", newest.sha256)

    try:
        asyncio.run(asyncio.wait_for(download(), SPACY_TIMEOUT_SECONDS))
    except (ExtractError, GatewayError) as error:
        raise ConnectionError(str(error)) from error
    return next(scratch.glob("package/site-packages/*/*/config.cfg")).parent


SENTENCE_MODEL = Model("all-MiniLM-L6-v2", "paraphrase by meaning", _download_sentence_model)
SPACY_MODEL = Model("en_core_web_md-3.8", "parts of speech and word vectors", _download_spacy_model)
