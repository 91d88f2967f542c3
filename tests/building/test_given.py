import json
import shutil

import numpy as np
import polars as pl
import pytest
from safetensors.numpy import save_file

import textscape
from textscape.building import given, pipeline
from textscape.building.encoder import Encoder

WORDS = ["[UNK]", "[CLS]", "[SEP]", "cat", "kitten", "ship", "boat"]
TABLE = np.array([[0, 0, 0.1], [0, 0, 0], [0, 0, 0], [1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0]])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A real ONNX model, which knows that a kitten is a cat and reads 8 tokens at a time."""
    onnx, folder = pytest.importorskip("onnx"), tmp_path_factory.mktemp("model")
    make, kinds = onnx.helper, onnx.TensorProto
    graph = make.make_graph(
        [make.make_node("Gather", ["table", "input_ids"], ["states"])],
        "encoder",
        [make.make_tensor_value_info("input_ids", kinds.INT64, [1, None])],
        [make.make_tensor_value_info("states", kinds.FLOAT, [1, None, 3])],
        [onnx.numpy_helper.from_array(TABLE.astype(np.float32), "table")],
    )
    opsets = [make.make_opsetid("", 17)]
    onnx.save(make.make_model(graph, opset_imports=opsets, ir_version=8), folder / "model.onnx")
    vocabulary = {word: id for id, word in enumerate(WORDS)}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 8}')
    return folder


def test_a_long_text_is_read_to_its_end_and_an_empty_one_is_zeros(model):
    vectors = Encoder(str(model)).documents(["cat " * 18 + "ship " * 6, " "])
    assert np.allclose(vectors, [[3 / 10**0.5, 1 / 10**0.5, 0], [0, 0, 0]])


POOLING, PROMPTS = "1_Pooling/config.json", "config_sentence_transformers.json"
PROMPTED = {PROMPTS: {"prompts": {"corpus": "ship "}}}
MODULES = [{"type": f"models.{kind}", "path": f"1_{kind}"} for kind in ("Pooling", "Dense")]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, [2, 1, 0]),
        ({POOLING: {"pooling_mode": "max"}}, [1, 1, 0]),
        ({POOLING: {"pooling_mode_weightedmean_tokens": True}}, [2 + 3, 4, 0]),
        ({POOLING: {"pooling_mode": ["max", "mean"]}}, [1, 1, 0, 0.4, 0.2, 0]),
        ({POOLING: {"pooling_mode_cls_token": True, "pooling_mode_max_tokens": True}},
         [0, 0, 0, 1, 1, 0]),
        (PROMPTED, [2, 2, 0]),
        ({PROMPTS: {"prompts": {"any": "ship "}, "default_prompt_name": "any"}}, [2, 2, 0]),
        (PROMPTED | {POOLING: {"include_prompt": False}}, [2, 1, 0]),
        ({"modules.json": MODULES}, np.tanh([0.2 + 1, 3 * 0.4])),
    ],
)  # fmt: skip
def test_a_models_own_settings_are_followed(model, tmp_path, files, expected):
    folder = shutil.copytree(model, tmp_path / "model")
    for name in ("1_Pooling", "1_Dense"):
        (folder / name).mkdir()
    layer = {"linear.weight": np.array([[0.0, 1, 0], [3, 0, 0]]), "linear.bias": np.array([1.0, 0])}
    save_file(layer, folder / "1_Dense" / "model.safetensors", metadata={"format": "pt"})
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    [vector] = Encoder(str(folder)).documents(["cat cat ship"])
    assert np.allclose(vector, expected / np.linalg.norm(expected))


def test_an_encoder_finds_what_shares_no_word_but_a_rare_word_still_wins(model, build):
    built = build(["cat", "ship", "boat boat", "ship " * 50 + "kitten", ""], encoder=model)
    assert built.search("kitten", mode="meaning")[0].row == 0
    assert [hit.row for hit in built.search("kitten", 2)] == [3, 0]
    assert built.points().cluster[1] == built.points().cluster[2]


def test_an_interrupted_build_encodes_only_what_is_left(model, build, tmp_path, monkeypatch):
    texts, seen, encode = ["cat", "ship", "boat", "kitten"], [], Encoder.documents

    def documents(self, batch):
        seen.extend(batch)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return encode(self, batch)

    monkeypatch.setattr(given, "BATCH", 1)
    monkeypatch.setattr(Encoder, "documents", documents)
    with pytest.raises(KeyboardInterrupt):
        build(texts, encoder=model)
    built = build(texts, encoder=model)
    assert seen == ["cat", "ship", "boat", "boat", "kitten"]
    assert built.similar(built.documents([0])[0].id)[0].row == 3
    assert [path.name for path in tmp_path.iterdir()] == ["built"]


def test_a_folder_that_holds_no_model_is_named(model, build, tmp_path):
    with pytest.raises(textscape.TextscapeError, match=r"needs tokenizer\.json"):
        build(["cat"], encoder=tmp_path)


@pytest.mark.parametrize("written", [list, json.dumps, lambda it: str(np.array(it))])
def test_your_own_vectors_decide_what_is_similar(build, monkeypatch, written):
    monkeypatch.setattr(pipeline, "SEGMENT_ROWS", 2)
    cells = [*map(written, [[1.0, 0.0], [0.0, 1.0], [0.0, 2e-3], [9.0, 1.0]]), None, None]
    texts = ["oak", "oak", "elm", "ash", "yew", "fir"]
    frame = pl.DataFrame({"id": [*"abcdef"], "text": texts, "v": cells})
    built = build(frame, vectors="v", text="text")
    assert [built.similar(id)[0].id for id in "ab"] == ["d", "c"]
    assert built.similar("e") == []
    assert {hit.id for hit in built.search("elm", 2, mode="meaning")} == {"b", "c"}


@pytest.mark.parametrize(
    ("last", "fault"),
    [("1 2 3", '"c" has 3 numbers'), ("1 x", '"c" has something else'), ("nan 1", '"c" has some')],
)
def test_a_bad_vector_names_its_document(build, last, fault):
    frame = pl.DataFrame({"id": [*"abc"], "text": [*"xyz"], "v": ["1 2", "3 4", last]})
    with pytest.raises(textscape.TextscapeError, match=fault):
        build(frame, vectors="v", text="text")


@pytest.mark.parametrize("cell", ["0.5,-2", "[0.5, -2]", "0,5 -2", "0,5;-2,0", "(5e-1 -2.)"])
def test_numbers_are_read_however_they_are_separated(cell):
    assert given.column_vectors(pl.DataFrame({"v": [cell]}), "v").tolist() == [[0.5, -2]]
