import csv
import json

import make_qwen3_vl_tokens
import make_vae_flops


def test_the_vae_counts_are_pytorchs(goldens):
    report = make_vae_flops.report()
    assert report == json.loads((goldens / "vae_flops.json").read_text())
    latent_pixels, width = 128 * 128, 384
    assert report["cases"][0]["decode"]["attention_flops"] == 4 * latent_pixels**2 * width


def test_the_small_qwen3_vl_grids_are_the_processors(goldens):
    fields = make_qwen3_vl_tokens.Case._fields
    with (goldens / "qwen3_vl_tokens.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if int(row["tokens"]) < 700]
    assert len(rows) > 20
    for row in rows:
        case = make_qwen3_vl_tokens.Case(*(int(row[field]) if row[field] else None for field in fields))
        assert make_qwen3_vl_tokens.grid_of(case) == [int(row[f"grid_{axis}"]) for axis in "thw"]
