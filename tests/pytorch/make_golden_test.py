import json
import shutil

import pytest
import torch
from safetensors.torch import load_file

from golden import folder
from golden.probes import RefuseNearTies
from golden.recipe import UnluckySeedError
from make_golden import main


def run(*args):
    return main([str(arg) for arg in args])


def edit_config(path, changes):
    config = json.loads(path.read_text())
    for dotted_key, value in changes.items():
        *parents, key = dotted_key.split(".")
        section = config
        for parent in parents:
            section = section[parent]
        section[key] = value
    path.write_text(json.dumps(config))


def test_regenerating_gives_the_committed_goldens(goldens, tmp_path):
    copy = shutil.copytree(goldens, tmp_path / "golden")
    assert run("--regenerate", copy) == 0
    files = sorted(goldens.rglob("*.safetensors"))
    assert files
    for file in files:
        remade = copy / file.relative_to(goldens)
        assert remade.stat().st_mtime > file.stat().st_mtime
        assert folder.compare(load_file(remade), load_file(file)) <= folder.TOLERANCE


def test_a_family_without_a_golden_needs_only_its_config(tmp_path):
    config = {"model_type": "olmoe", "vocab_size": 32, "hidden_size": 16, "intermediate_size": 12}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2, "num_experts": 4, "num_experts_per_tok": 2}
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert run(tmp_path, tmp_path / "out") == 0
    assert json.loads((tmp_path / "out/config.json").read_text()) == config
    tensors = load_file(tmp_path / "out/io.safetensors")
    assert tensors["out.logits"].shape == (len(tensors["in.input_ids"]), 32)
    assert "model.layers.0.mlp.experts.3.up_proj.weight" in load_file(tmp_path / "out/model.safetensors")


def test_check_names_a_changed_tensor(goldens, tmp_path, capsys):
    copy = shutil.copytree(goldens / "qwen3", tmp_path / "qwen3")
    tensors = load_file(goldens / "qwen3/io.safetensors")
    tensors["out.decode_logits"][0, 5] += 1e-3
    folder.save(tensors, copy / "io.safetensors")
    assert run("--check", copy) == 1
    assert "out.decode_logits differs" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("llama", {"rope_scaling": None}),
        ("llama", {"rope_scaling.low_freq_factor": 2.0}),
        ("qwen2", {"rope_theta": 110.0}),
        ("qwen3_yarn", {"rope_scaling.attention_factor": 1.0}),
        ("qwen3_yarn", {"rope_scaling.beta_fast": 8}),
        ("qwen3_yarn", {"rope_scaling.beta_slow": 4}),
        ("qwen3_moe", {"norm_topk_prob": False}),
        ("glm4_moe", {"n_group": 1}),
        ("glm4v", {"text_config.rope_scaling.mrope_section": [1, 2, 1]}),
        ("qwen3_vl", {"text_config.rope_scaling.mrope_section": [3, 3, 2]}),
        ("qwen3_vl", {"vision_config.deepstack_visual_indexes": [0, 2]}),
        ("qwen3_vl", {"vision_config.hidden_act": "gelu"}),
        ("qwen2_5_vl_video", {"vision_config.tokens_per_second": 1}),
    ],
)
def test_a_wrong_setting_moves_the_outputs_past_validates_tolerance(goldens, tmp_path, monkeypatch, name, changes):
    monkeypatch.setattr("golden.probes.MIN_ROUTER_MARGIN", 0)
    copy = shutil.copytree(goldens / name, tmp_path / name)
    edit_config(copy / "config.json", changes)
    kind, stored = folder.kind_of(copy / "config.json"), load_file(copy / "io.safetensors")
    with torch.no_grad():
        logits = kind.record(kind.load(copy), stored)["out.logits"]
    assert (logits - stored["out.logits"]).abs().max() > 2e-4


def test_only_a_tie_at_the_edge_of_the_choice_is_refused():
    scores = torch.tensor([[0.5, 0.5001, 0.1]])
    with RefuseNearTies():
        scores.topk(2)
        with pytest.raises(UnluckySeedError):
            scores.topk(1)


@pytest.mark.parametrize(
    ("name", "changes", "flags", "message"),
    [
        ("llama", {"hidden_size": 65536}, [], "shrink"),
        ("llama", {"model_type": "lama"}, [], "lama"),
        ("llama", {}, ["--video"], "no vision_config"),
        ("qwen3_vl", {}, ["--grid", "3x4"], "merge size"),
        ("qwen3_vl", {"image_token_id": 151655}, [], "image_token_id"),
        ("qwen_image_vae", {"_class_name": "UNet2DModel"}, [], "_class_name"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(goldens, tmp_path, capsys, name, changes, flags, message):
    config = shutil.copyfile(goldens / name / "config.json", tmp_path / "config.json")
    edit_config(config, changes)
    assert run(config, tmp_path / "out", *flags) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("file", ["model.safetensors", "model-00001-of-00002.safetensors", "config.json"])
def test_another_models_folder_is_not_overwritten(goldens, tmp_path, file):
    (tmp_path / file).write_text("precious")
    assert run(goldens / "llama", tmp_path) == 2
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(file, "precious")]
