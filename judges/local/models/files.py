"""Finds a model's files: in the user's folder, in Hugging Face's cache, or by downloading them."""

import logging
from dataclasses import dataclass
from pathlib import Path

from goalgraph.domain.errors import ModelError

FILE_NAMES = ("config.json", "tokenizer.json", "model.safetensors")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelFiles:
    name: str
    config: Path
    tokenizer: Path
    weights: Path


def locate(name: str, revision: str, model_dir: Path | None) -> ModelFiles:
    paths = _in_folder(name, model_dir) if model_dir else _from_hub(name, revision)
    return ModelFiles(name, *paths)


def _in_folder(name: str, model_dir: Path) -> list[Path]:
    short_name = name.rpartition("/")[2]
    for folder in (model_dir / short_name, model_dir / name):
        paths = [folder / file_name for file_name in FILE_NAMES]
        if all(path.is_file() for path in paths):
            return paths
    raise ModelError(
        f"GOALGRAPH_MODEL_DIR is set, but {model_dir / short_name} does not hold "
        f"{', '.join(FILE_NAMES)}. Copy them there from https://huggingface.co/{name}, "
        "or unset GOALGRAPH_MODEL_DIR to have them downloaded."
    )


def _from_hub(name: str, revision: str) -> list[Path]:
    from huggingface_hub import try_to_load_from_cache

    # Asking the cache first keeps every run after the first off the network.
    cached = [try_to_load_from_cache(name, each, revision=revision) for each in FILE_NAMES]
    paths = [Path(path) for path in cached if isinstance(path, str)]
    return paths if len(paths) == len(FILE_NAMES) else _download(name, revision)


def _download(name: str, revision: str) -> list[Path]:
    from httpx2 import HTTPError
    from huggingface_hub import hf_hub_download

    logger.info("Downloading the model %s. This happens once.", name)
    try:
        return [Path(hf_hub_download(name, each, revision=revision)) for each in FILE_NAMES]
    except (OSError, HTTPError) as error:
        raise ModelError(
            f"The model {name} is not on this machine and could not be downloaded "
            f"({error.__cause__ or error}). Go online for one run, with HF_HUB_OFFLINE unset; or "
            f"put {', '.join(FILE_NAMES)} from https://huggingface.co/{name} in "
            f"FOLDER/{name.rpartition('/')[2]} and set GOALGRAPH_MODEL_DIR to FOLDER."
        ) from error
