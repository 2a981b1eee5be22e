"""The Qwen-Image transformer and VAE of diffusers."""

import json
from pathlib import Path

import diffusers
import torch
from safetensors.torch import load_file
from torch.nn.attention import SDPBackend, sdpa_kernel

from golden.probes import Taps, Tensors, unbatched_output
from golden.recipe import InputError, Recipe

TEXT_TOKENS = 7


class DiffusersModel:
    def build(self, config_path: Path) -> torch.nn.Module:
        config = json.loads(config_path.read_bytes())
        return getattr(diffusers, config["_class_name"]).from_config(config)

    def checkpoint(self, model: torch.nn.Module) -> Tensors:
        return dict(model.state_dict())

    def load(self, folder: Path) -> torch.nn.Module:
        model = self.build(folder / "config.json")
        model.load_state_dict(load_file(folder / "model.safetensors"), strict=True)
        return model


def tap_stream(taps: Taps, model: torch.nn.Module, stream: str, index: int) -> None:
    block = model.transformer_blocks[0]
    taps.add(f"dit.{stream}_in", model.get_submodule(f"{stream}_in"), unbatched_output)
    taps.add(f"dit.rope_{stream}", model.pos_embed, lambda call: torch.view_as_real(call.output[index]))
    taps.add(f"dit.block0_attention_{stream}", block.attn, lambda call: call.output[index][0])
    taps.add(f"dit.block0_{stream}", block, lambda call: call.output[1 - index][0])  # a block returns text first


class ImageTransformer(DiffusersModel):
    def inputs(self, model: torch.nn.Module, recipe: Recipe) -> Tensors:
        if recipe.video:
            raise InputError("an image transformer takes no video; leave out --video")
        grids = recipe.grids or (((4, 6), (5, 3)) if model.config.zero_cond_t else ((5, 6),))
        return {
            "in.hidden_states": torch.randn(sum(rows * columns for rows, columns in grids), model.config.in_channels),
            "in.img_shapes": torch.tensor([(1, *grid) for grid in grids]),
            "in.encoder_hidden_states": torch.randn(TEXT_TOKENS, model.config.joint_attention_dim),
            "in.timestep": torch.tensor([0.375]),
        }

    def record(self, model: torch.nn.Module, inputs: Tensors) -> Tensors:
        recorded: Tensors = {}
        with Taps(recorded) as taps, sdpa_kernel(SDPBackend.MATH):
            taps.add("dit.temb", model.time_text_embed)
            tap_stream(taps, model, "img", 0)
            tap_stream(taps, model, "txt", 1)
            recorded["out.sample"] = model(
                hidden_states=inputs["in.hidden_states"][None],
                encoder_hidden_states=inputs["in.encoder_hidden_states"][None],
                timestep=inputs["in.timestep"],
                img_shapes=[[tuple(shape) for shape in inputs["in.img_shapes"].tolist()]],
            ).sample[0]
        return recorded


def as_clip(picture: torch.Tensor) -> torch.Tensor:
    """[rows, columns, channels] to the library's [batch, channels, frames, rows, columns]."""
    return picture.permute(2, 0, 1)[None, :, None]


def as_picture(clip: torch.Tensor) -> torch.Tensor:
    return clip[0, :, 0].permute(1, 2, 0)


class ImageAutoencoder(DiffusersModel):
    def inputs(self, model: torch.nn.Module, recipe: Recipe) -> Tensors:
        if recipe.video or len(recipe.grids) > 1:
            raise InputError("the VAE is recorded on one still image; give at most one --grid and no --video")
        (rows, columns), scale = recipe.grids[0] if recipe.grids else (3, 5), model.spatial_compression_ratio
        return {
            "in.latents": torch.randn(rows, columns, model.config.z_dim),
            "in.image": torch.rand(rows * scale, columns * scale, 3) * 2 - 1,
        }

    def record(self, model: torch.nn.Module, inputs: Tensors) -> Tensors:
        recorded: Tensors = {}
        with Taps(recorded) as taps, sdpa_kernel(SDPBackend.MATH):
            for name in ("decoder.conv_in", "decoder.mid_block", "decoder.up_blocks.0", "encoder.mid_block"):
                taps.add(f"vae.{name}", model.get_submodule(name), lambda call: as_picture(call.output))
            recorded["out.image"] = as_picture(model.decode(as_clip(inputs["in.latents"])).sample)
            recorded["out.moments"] = as_picture(model.encode(as_clip(inputs["in.image"])).latent_dist.parameters)
        return recorded


KINDS: dict[str, ImageTransformer | ImageAutoencoder] = {
    "QwenImageTransformer2DModel": ImageTransformer(),
    "AutoencoderKLQwenImage": ImageAutoencoder(),
}
