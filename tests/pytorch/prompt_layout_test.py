"""The video goldens' prompts against those that the real processors build, with a toy tokenizer."""

import json

import pytest
import tokenizers
import torch
import transformers
from safetensors.torch import load_file

QWEN_TOKENS = {"<|vision_start|>": 116, "<|vision_end|>": 117, "<|image_pad|>": 118, "<|video_pad|>": 119}
QWEN_PROMPT = "aaa<|vision_start|><|image_pad|><|vision_end|>aa<|vision_start|><|video_pad|><|vision_end|>aaaa"
GLM_TOKENS = {"<|begin_of_video|>": 114, "<|end_of_video|>": 115, "<|begin_of_image|>": 116, "<|end_of_image|>": 117}
GLM_TOKENS |= {"<|image|>": 118, "<|video|>": 119}
GLM_PROMPT = "aaa<|begin_of_image|><|image|><|end_of_image|>aa<|begin_of_video|><|video|><|end_of_video|>aaaa"


def toy_tokenizer(special):
    """Every character, and the word " seconds", is the unknown token, id 0."""
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0, **special}, unk_token="?"))
    words.pre_tokenizer = tokenizers.pre_tokenizers.Split(tokenizers.Regex(" seconds|."), "isolated")
    words.add_special_tokens(list(special))
    return transformers.PreTrainedTokenizerFast(tokenizer_object=words)


@pytest.mark.parametrize(
    ("name", "classes", "special", "text"),
    [
        ("qwen2_5_vl_video", "Qwen2_5_VL Qwen2VLImage Qwen2VLVideo", QWEN_TOKENS, QWEN_PROMPT),
        ("qwen3_vl_video", "Qwen3VL Qwen2VLImage Qwen3VLVideo", QWEN_TOKENS, QWEN_PROMPT),
        ("glm4v_moe_video", "Glm4v Glm4vImage Glm4vVideo", GLM_TOKENS, GLM_PROMPT),
    ],
)
def test_the_prompt_is_laid_out_as_the_processor_does(goldens, name, classes, special, text):
    stored = load_file(goldens / name / "io.safetensors")
    patch = json.loads((goldens / name / "config.json").read_text())["vision_config"]["patch_size"]
    whole, images, videos = (getattr(transformers, f"{prefix}Processor") for prefix in classes.split())
    processor = whole(
        image_processor=images(patch_size=patch, do_resize=False),
        video_processor=videos(patch_size=patch, do_resize=False, do_sample_frames=False),
        tokenizer=toy_tokenizer(special),
    )
    (_, rows, columns), (pairs, video_rows, video_columns) = *stored["in.image_grid_thw"], *stored["in.video_grid_thw"]
    frames = 2 * int(pairs)
    built = processor(
        text=[text],
        images=[torch.zeros(3, rows * patch, columns * patch, dtype=torch.uint8)],
        videos=[torch.zeros(frames, 3, video_rows * patch, video_columns * patch, dtype=torch.uint8)],
        video_metadata=[{"total_num_frames": frames, "fps": 2.0, "frames_indices": list(range(frames))}],
        return_mm_token_type_ids=True,
        return_tensors="pt",
    )
    assert built["input_ids"][0].tolist() == [
        i if i in special.values() else 0 for i in stored["in.input_ids"].tolist()
    ]
    assert built["mm_token_type_ids"][0].tolist() == stored["in.mm_token_type_ids"].tolist()
    for key in ("pixel_values", "pixel_values_videos"):
        assert built[key].shape == stored[f"in.{key}"].shape
    if "second_per_grid_ts" in built:
        assert built["second_per_grid_ts"].tolist() == stored["in.second_per_grid_ts"].tolist()
