"""Find a model's files, and fetch them if this is their first use."""

import json
import os
import re
from pathlib import Path

from zhlm.correction.neural.checkpoints import CONFIG, TOKENS, WEIGHTS

DEFAULT = "google-bert/bert-base-chinese"  # the model that the forests were fitted with
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_TOKENIZERS = TOKENS, "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "sentencepiece.bpe.model"


def chosen(name: str) -> str:
    """Return the name, or for the default model the folder in ZHLM_NEURAL_MODEL if that is set."""
    own = os.environ.get("ZHLM_NEURAL_MODEL")
    return os.path.abspath(os.path.expanduser(own)) if own and name == DEFAULT else name


def identity(name: str) -> str:
    """Return a text that changes whenever the weights do."""
    if name == DEFAULT:
        return REVISION
    files = sorted(path for path in folder(name).resolve().iterdir() if path.is_file())
    return json.dumps([(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files])


def folder(name: str) -> Path:
    """Return the folder of that name, or that of the model of that name on Hugging Face."""
    if name != DEFAULT and os.path.isdir(name):
        return Path(name)
    if not _HUB_NAME.fullmatch(name):
        raise ValueError("there is no such folder.")
    from huggingface_hub import try_to_load_from_cache

    revision = REVISION if name == DEFAULT else None
    config = try_to_load_from_cache(name, CONFIG, revision=revision)  # which is fetched last
    return Path(config if isinstance(config, str) and _has_weights(config) else _fetch(name, revision)).parent


def _has_weights(config: str) -> bool:
    return any(Path(config).with_name(name).is_file() for name in (WEIGHTS, "pytorch_model.bin"))


def _fetch(name: str, revision: str | None) -> str:
    """Download the weights, the vocabulary and then the settings, whose path is returned. None of them is code."""
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError, LocalEntryNotFoundError, RepositoryNotFoundError

    def has(file: str) -> bool:
        try:
            return bool(hf_hub_download(name, file, revision=revision))
        except LocalEntryNotFoundError:  # no answer, which is not to say that there is no such file
            raise
        except EntryNotFoundError:
            return False

    try:
        if not (has(WEIGHTS) or has("pytorch_model.bin")):
            raise ValueError(f"it has no {WEIGHTS}.")
        for file in [TOKENS] if name == DEFAULT else _TOKENIZERS:
            has(file)
        return hf_hub_download(name, CONFIG, revision=revision)
    except RepositoryNotFoundError:
        raise ValueError(f"it is no folder, and {constants.ENDPOINT} has no public model of that name.") from None
    except ValueError:
        raise
    except Exception as error:  # those of the client's HTTP library have no base in common with its own
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ValueError(
            f"its weights are fetched once, but {constants.ENDPOINT} did not give them ({cause}). "
            "Set HF_ENDPOINT to a mirror, or ZHLM_NEURAL_MODEL to a folder that holds the default model."
        ) from None
