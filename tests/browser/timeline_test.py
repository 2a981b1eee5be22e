"""The Chrome traces, against the JSON of the same command."""

import json
import subprocess
from itertools import pairwise

import pytest
from commands import BINARY, ESTIMATE, SIMULATE, TOO_LARGE


def tracks_of(path):
    """The slices of each track, which must not overlap."""
    events = json.loads(path.read_text())["traceEvents"]
    names = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    tracks = {name: [e for e in events if e["ph"] == "X" and e["tid"] == tid] for tid, name in names.items()}
    for slices in tracks.values():
        for one, after in pairwise(slices):
            assert 0 <= one["dur"] < after["ts"] - one["ts"] + 1e-4
    return tracks


def inside(slices, outer):
    return [one for one in slices if outer["ts"] <= one["ts"] < outer["ts"] + outer["dur"] - 1e-4]


@pytest.mark.parametrize("flags", ["", " --tp 2", " --pp 2", " --engine eager --batch 1"])
def test_the_operators_of_a_step_add_up_to_the_estimate(roofcast, flags):
    decode = json.loads(roofcast(ESTIMATE + flags, "json").read_text())["phases"]["decode"]
    tracks = tracks_of(roofcast(ESTIMATE + flags, "json", "--timeline"))
    steps = {step["name"]: step for step in tracks["First step of each phase"]}
    assert list(steps) == ["vision", "prefill", "decode"]
    assert steps["decode"]["dur"] / 1e3 == pytest.approx(decode["time_ms"], rel=1e-5)
    operators = inside(tracks["Operators"], steps["decode"])
    assert sum(one["dur"] for one in operators) / 1e3 == pytest.approx(decode["device_time_ms"], rel=1e-5)
    layers = [layer["name"] for layer in inside(tracks["Layers"], steps["decode"])]
    assert layers == [f"model.layers.{index}" for index in range(28)]


def test_layers_of_different_kinds_run_in_their_order(roofcast):
    layers = tracks_of(roofcast(ESTIMATE, "json", "--timeline"))["Layers"][:32]
    slowest = sorted(layers, key=lambda layer: layer["dur"])[-4:]
    # config.json's fullatt_block_indexes; the other blocks attend within windows.
    assert {layer["name"] for layer in slowest} == {f"visual.blocks.{index}" for index in (7, 15, 23, 31)}


@pytest.mark.parametrize(("flags", "replicas"), [("", 1), (" --dp 2 --pp 2", 2)])
def test_a_simulations_steps_hold_every_token_and_image(roofcast, flags, replicas):
    command = SIMULATE + flags + " --num-prompts 40 --output-len 16"
    tracks = tracks_of(roofcast(command, "json", "--timeline"))
    assert len(tracks) == replicas
    details = [one["args"] for slices in tracks.values() for one in slices]
    assert sum(one.get("items", 0) for one in details) == 40
    # A request's first token comes from its prefill.
    assert sum(one.get("decodes", 0) * one.get("steps", 0) for one in details) == 40 * 15


def test_a_timeline_never_replaces_an_input_and_needs_a_workload_that_fits(tmp_path):
    trace = tmp_path / "requests.csv"
    trace.write_text("timestamp,input_length,output_length\n0,100,10\n")
    before = trace.read_text()

    def run(command):
        return subprocess.run([BINARY, *command.split()], cwd=tmp_path, capture_output=True, text=True)

    refused = run("simulate qwen3-8b --trace requests.csv --timeline ./requests.csv")
    assert (refused.returncode, trace.read_text()) == (2, before)
    assert "would overwrite the file of --trace" in refused.stderr
    too_large = run(TOO_LARGE + " --timeline steps.json")
    assert too_large.returncode == 1
    assert "wrote nothing" in too_large.stderr
    assert list(tmp_path.iterdir()) == [trace]
