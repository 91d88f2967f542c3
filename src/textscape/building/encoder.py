"""A sentence encoder from the Hugging Face hub or a folder, run with ONNX Runtime."""

from collections.abc import Sequence
from importlib.util import find_spec
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np

from textscape.building.pooling import Pooling, settings
from textscape.errors import TextscapeError, missing_extra
from textscape.numerics.arrays import Floats, unit_rows
from textscape.numerics.parallel import each

# In order of choice. Eight-bit weights are over twice as fast, and give nearly the same vectors.
_SMALL = ("onnx/model_quantized.onnx", "onnx/model_quint8_avx2.onnx", "model_quantized.onnx")
_FULL = ("onnx/model.onnx", "model.onnx")
_TOKENIZER, _DENSE = "tokenizer.json", "*_Dense/model.safetensors"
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
        return self._encoded(texts, self._prompt("document", "passage", "corpus"))

    def query(self, text: str) -> Floats:
        return self._encoded([text], self._prompt("query"))[0]

    def _prompt(self, *names: str) -> str:
        prompts = self._settings.get("prompts") or {}
        choices = map(prompts.get, (*names, self._settings.get("default_prompt_name")))
        return next(filter(None, choices), "")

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

        self._settings = settings(self._folder / "config_sentence_transformers.json")
        self._pooling = None if self._output == "sentence_embedding" else Pooling(self._folder)
        transformer = settings(self._folder / "sentence_bert_config.json")
        self._lower_case = transformer.get("do_lower_case")
        limit = settings(self._folder / "tokenizer_config.json").get("model_max_length")
        trained = transformer.get("max_seq_length") or limit or _LONGEST_PASSAGE
        self._longest = int(min(trained, _LONGEST_PASSAGE))
        # The special tokens that stand around every passage.
        framed, bare = self._tokenizer.encode("a").ids, self.tokens("a")
        first = framed.index(bare[0])
        self._before, self._after = framed[:first], framed[first + len(bare) :]
        self.dimensions = len(self._run([], bare))

    def tokens(self, text: str) -> list[int]:
        whole = text.encode(errors="replace").decode()
        whole = whole.lower() if self._lower_case else whole
        return self._tokenizer.encode(whole, add_special_tokens=False).ids

    def _encoded(self, texts: Sequence[str], prompt: str) -> Floats:
        """One passage a run, and one run a core.

        Nothing is padded, and a passage's work stays in its core's cache. In a batch, eight-bit
        rounding would also make each vector depend on the other passages.
        """
        # A prompt's last space belongs to the text's first token, so they are tokenised as one.
        opening = self.tokens(prompt.rstrip())
        passages = []
        for row, tokens in enumerate(each(self.tokens, [prompt + text for text in texts])):
            shared = len(list(takewhile(bool, map(eq, opening, tokens))))
            room = max(self._longest - len(self._before + self._after) - shared, 1)
            if (own := tokens[shared:]) and texts[row].strip():
                parts = np.array_split(own, -(-len(own) // room))
                passages += [(row, tokens[:shared], part.tolist()) for part in parts]
        found = each(lambda it: self._run(*it[1:]), passages)
        vectors = np.zeros((len(texts), self.dimensions), np.float32)
        for (row, *_), vector in zip(passages, found, strict=True):
            vectors[row] += vector
        return unit_rows(vectors)

    def _run(self, prompt: list[int], passage: list[int]) -> Floats:
        ids = np.array([self._before + prompt + passage + self._after], np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64)[None],
        }
        states = self._session.run([self._output], {name: known[name] for name in self._inputs})
        vector = states[0][0].astype(np.float32)
        if self._pooling and vector.ndim == 2:
            vector = self._pooling(vector, len(self._before + prompt) if prompt else 0)
        return unit_rows(vector.astype(np.float32)[None])[0]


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
                wanted = ["*.json", _DENSE, *weights, *(f"{file}_data" for file in weights)]
                found = snapshot_download(name, revision=revision or None, allow_patterns=wanted)
                folder = Path(found)
    except Exception as error:  # The hub's client also lets its HTTP library's errors through.
        raise TextscapeError(
            f"The encoder {model} is not a folder, and could not be fetched from the Hugging Face "
            f"hub ({type(error).__name__}). Check the name and the connection."
        ) from error
    return folder, f"{name}@{folder.name}"
