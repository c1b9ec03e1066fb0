"""A pretrained text encoder, run through ONNX Runtime. Only the extra `[encoder]` installs that."""

import io
import os
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from mwe_explorer.engine.arrays import Floats
from mwe_explorer.engine.errors import ExplorerError

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
_REVISIONS = {DEFAULT_ENCODER: "751bff37182d3f1213fa05d7196b954e230abad9"}
"""The commit that the shipped weights were fitted with. Another model is taken at its latest."""
ENCODER_CREDIT = "90 MB, by the Sentence Transformers project. Licence: Apache 2.0."
MASK = "\0mask"
"""Stands for a word that the encoder is not to see."""

_TOKENIZER, _NETWORK = "tokenizer.json", "onnx/model.onnx"
_LIBRARIES = ("onnxruntime", "tokenizers", "huggingface_hub")
_MOST_TOKENS = 254
_BATCH_TOKENS = 1024
_PROBE = "They broke the ice on the pond"
_SAME_ENCODER = 0.95  # the least cosine of two signatures, which lets a quantised copy pass


class Encoder:
    def __init__(self, name: str, tokenizer: Path, network: Path) -> None:
        # Its official builds report to their maker unless this is set before the import.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = name
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            editable = Tokenizer.from_file(tokenizer)
            editable.padding = editable.truncation = None
            self._tokenizer = editable.compile()
            self._network = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
            self._start, self._end = self._tokenizer.encode("").ids
            [self._mask] = self._tokenizer.encode("[MASK]", add_special_tokens=False).ids
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ExplorerError(
                f"{name} is damaged, or is no encoder like BERT. Use {DEFAULT_ENCODER}."
            ) from error

    def vectors(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """For each sentence, (words, dimensions): the mean of each word's tokens, in its context.

        A "word" may be any stretch of text, so `[left, span, right]` gives a span's vector. One
        that is empty, or lies beyond the first 254 tokens, gets zeros.
        """
        tokens = {word: self._tokens(word) for word in set().union(*sentences)}
        ids = [[id for word in words for id in tokens[word]][:_MOST_TOKENS] for words in sentences]
        vectors: dict[int, Floats] = {}
        waiting = sorted(range(len(ids)), key=lambda row: -len(ids[row]))  # so little is padding
        while waiting:
            size = _BATCH_TOKENS // (len(ids[waiting[0]]) + 2)
            batch, waiting = waiting[:size], waiting[size:]
            for row, states in zip(batch, self._run([ids[row] for row in batch]), strict=True):
                sizes = [len(tokens[word]) for word in sentences[row]]
                vectors[row] = _means(states[1 : 1 + len(ids[row])], sizes)
        return [vectors[row] for row in range(len(ids))]

    @cached_property
    def signature(self) -> Floats:
        """What tells this encoder from others under any name. Store it with fitted weights."""
        vector: Floats = self.vectors([[_PROBE]])[0][0]
        return vector / np.linalg.norm(vector)

    def check(self, signature: Floats) -> None:
        """Refuse weights that were fitted with another encoder."""
        if signature.shape != self.signature.shape or signature @ self.signature < _SAME_ENCODER:
            raise ExplorerError(
                f"The shipped weights were not fitted for the encoder {self.name}. "
                f"Use {DEFAULT_ENCODER}, or a folder with a copy of it."
            )

    def _tokens(self, word: str) -> list[int]:
        if word == MASK:
            return [self._mask]
        return self._tokenizer.encode(
            word, add_special_tokens=False, encode_special_tokens=True
        ).ids

    def _run(self, sentences: list[list[int]]) -> Floats:
        ids, present = np.zeros((2, len(sentences), len(sentences[0]) + 2), np.int64)
        for row, tokens in enumerate(sentences):
            ids[row, : len(tokens) + 2] = [self._start, *tokens, self._end]
            present[row, : len(tokens) + 2] = 1
        inputs = {"input_ids": ids, "attention_mask": present, "token_type_ids": np.zeros_like(ids)}
        wanted = {each.name: inputs[each.name] for each in self._network.get_inputs()}
        states: Floats = self._network.run(None, wanted)[0]
        return states


@cache
def open_encoder(source: str = DEFAULT_ENCODER) -> Encoder:
    """The encoder in a folder, or one that was downloaded. This never uses the network."""
    _require_extra()
    if (folder := Path(source).expanduser()).is_dir():
        networks = [path for path in (folder / _NETWORK, folder / "model.onnx") if path.is_file()]
        if not networks or not (folder / _TOKENIZER).is_file():
            raise ExplorerError(f"{source} holds no encoder. It needs {_TOKENIZER} and {_NETWORK}.")
        return Encoder(source, folder / _TOKENIZER, networks[0])
    if files := _cached_files(source):
        return Encoder(source, *files)
    command = "mwe-explorer data get encoder"
    if source != DEFAULT_ENCODER:
        command += f" --model {source}"
    raise ExplorerError(f"{source} is neither downloaded nor a folder. Run '{command}' to get it.")


def download_encoder(
    name: str = DEFAULT_ENCODER, progress: Callable[[float], None] = lambda _: None
) -> list[Path]:
    """Fetch it from Hugging Face. `progress` is told the share done, and may raise to cancel."""
    _require_extra()
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO()})

        def display(self, *_: Any, **__: Any) -> None:
            if self.total and ".onnx" in self.desc:
                progress(self.n / self.total)

    try:
        return _cached_files(name) or [
            Path(hf_hub_download(name, file, revision=_REVISIONS.get(name), tqdm_class=Bar))
            for file in (_TOKENIZER, _NETWORK)
        ]
    except ExplorerError:
        raise
    except Exception as error:  # those of its HTTP client come through as they are
        raise ExplorerError(
            f"Cannot download {name}. Check its name and the connection, or give --encoder a "
            f"folder that holds its {_TOKENIZER} and {_NETWORK}."
        ) from error


def _cached_files(name: str) -> list[Path]:
    """The tokenizer and the network in the model hub's cache; nothing unless both are there."""
    from huggingface_hub import try_to_load_from_cache

    try:
        found = [
            try_to_load_from_cache(name, file, revision=_REVISIONS.get(name))
            for file in (_TOKENIZER, _NETWORK)
        ]
    except ValueError:  # no model could be so named
        return []
    paths = [Path(path) for path in found if isinstance(path, str)]
    return paths if len(paths) == len(found) else []


def _require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise ExplorerError("The encoder is an extra. Install 'mwe-explorer[encoder]' to use it.")


def _means(states: Floats, sizes: list[int]) -> Floats:
    """The mean of each run of `sizes` rows. A run that has no rows gets zeros."""
    owners = np.arange(len(sizes)).repeat(sizes)[: len(states)]
    members = (owners == np.arange(len(sizes))[:, None]).astype(np.float32)
    means: Floats = members @ states / members.sum(axis=1, keepdims=True).clip(1)
    return means
