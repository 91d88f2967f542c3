"""A sentence encoder from the Hugging Face hub or a folder, run with ONNX Runtime."""

import json
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from textscape.errors import TextscapeError, missing_extra
from textscape.numerics.arrays import Floats, unit_rows
from textscape.numerics.parallel import each

# In order of choice. Eight-bit weights are over twice as fast, and give nearly the same vectors.
_SMALL = ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "model_quantized.onnx")
_FULL = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
# Attention costs the square of a passage's length, and few encoders were trained on longer ones.
_LONGEST_PASSAGE = 256


class Encoder:
    """Gives texts unit vectors. Any number of threads may share one."""

    def __init__(self, model: str) -> None:
        if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise missing_extra("A sentence encoder", "encoder")
        # The name finds these same weights again: a full path, or a hub name with its commit.
        self._folder, self.name = _fetched(model)
        weights = _weights_in(self._folder)
        if not weights or not (self._folder / _TOKENIZER).is_file():
            raise TextscapeError(
                f"The encoder {model} needs {_TOKENIZER} and {_FULL[0]}. Name one that was "
                "exported to ONNX, such as --encoder Xenova/all-MiniLM-L6-v2."
            )
        try:
            self._load(weights)
        except Exception as error:  # ONNX Runtime's errors have no base class of their own.
            raise TextscapeError(f"Could not run {model} as an encoder: {error}") from error

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """A Dask worker loads the weights for itself."""
        return Encoder, (self.name,)

    def documents(self, texts: Sequence[str]) -> Floats:
        """A long text is the mean of its passages, and an empty one is zeros."""
        prompt = self._prompts.get("document") or self._prompts.get("passage") or ""
        return self._encoded(texts, prompt)

    def query(self, text: str) -> Floats:
        return self._encoded([text], self._prompts.get("query") or "")[0]

    def _load(self, weights: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(self._folder / _TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

        self._prompts = self._settings("config_sentence_transformers.json").get("prompts") or {}
        pooling = self._settings("1_Pooling/config.json")
        tokens = {"pooling_mode_cls_token": slice(1), "pooling_mode_lasttoken": slice(-1, None)}
        self._pooled = next((tokens[mode] for mode in tokens if pooling.get(mode)), slice(None))
        trained = self._settings("sentence_bert_config.json").get("max_seq_length")
        self._longest = min(trained or _LONGEST_PASSAGE, _LONGEST_PASSAGE)
        # The special tokens that stand around every passage.
        framed, bare = self._tokenizer.encode("a").ids, self.tokens("a")
        first = framed.index(bare[0])
        self._before, self._after = framed[:first], framed[first + len(bare) :]
        self.dimensions = len(self._run(framed))

    def _settings(self, name: str) -> dict[str, Any]:
        file = self._folder / name
        return json.loads(file.read_bytes()) if file.is_file() else {}

    def tokens(self, text: str) -> list[int]:
        whole = text.encode(errors="replace").decode()
        return self._tokenizer.encode(whole, add_special_tokens=False).ids

    def _encoded(self, texts: Sequence[str], prompt: str) -> Floats:
        """One passage a run, and one run a core.

        Nothing is padded, and a passage's work stays in its core's cache. In a batch, eight-bit
        rounding would also make each vector depend on the other passages.
        """
        before = self._before + self.tokens(prompt)
        room = self._longest - len(before) - len(self._after)
        passages = [
            (row, part.tolist())
            for row, tokens in enumerate(each(self.tokens, texts))
            if tokens and texts[row].strip()
            for part in np.array_split(tokens, -(-len(tokens) // room))
        ]
        found = each(lambda it: self._run(before + it[1] + self._after), passages)
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        for (row, _), vector in zip(passages, found, strict=True):
            vectors[row] += vector
        return unit_rows(vectors)

    def _run(self, tokens: list[int]) -> Floats:
        ids = np.array([tokens], np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64)[None],
        }
        states = self._session.run([self._output], {name: known[name] for name in self._inputs})
        pooled = np.atleast_2d(states[0][0])[self._pooled].mean(axis=0, keepdims=True)
        return unit_rows(pooled.astype(np.float32))[0]


def _weights_in(folder: Path) -> Path | None:
    return next((folder / name for name in _SMALL + _FULL if (folder / name).is_file()), None)


def _fetched(model: str) -> tuple[Path, str]:
    if (folder := Path(model).expanduser()).is_dir():
        return folder, str(folder.resolve())
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    name, _, revision = model.partition("@")
    try:
        cached = try_to_load_from_cache(name, _TOKENIZER, revision=revision or None)
        folder = Path(cached).parent if isinstance(cached, str) else folder
        for weights in (_SMALL, _FULL):
            if not _weights_in(folder):
                wanted = ["*.json", *weights, *(f"{file}_data" for file in weights)]
                found = snapshot_download(name, revision=revision or None, allow_patterns=wanted)
                folder = Path(found)
    except Exception as error:  # The hub's client also lets its HTTP library's errors through.
        raise TextscapeError(
            f"The encoder {model} is not a folder, and could not be fetched from the Hugging Face "
            f"hub ({type(error).__name__}). Check the name and the connection."
        ) from error
    return folder, f"{name}@{folder.name}"
