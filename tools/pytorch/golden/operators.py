"""Single operators, run through the libraries' own functions, for ops.safetensors."""

from collections.abc import Callable

import torch
from diffusers.models.transformers.transformer_qwenimage import QwenImageTransformerBlock
from transformers.models.deepseek_v3 import modeling_deepseek_v3 as deepseek
from transformers.models.glm4v import modeling_glm4v as glm_dense
from transformers.models.glm4v_moe import modeling_glm4v_moe as glm_moe
from transformers.models.qwen2_5_vl import modeling_qwen2_5_vl as qwen

from golden.probes import Tensors

SEED, EPSILON, ROPE_THETA = 5, 1e-6, 100.0


def rope(apply: Callable[..., tuple[torch.Tensor, torch.Tensor]], rotary_dim: int, pairs: bool = False) -> Tensors:
    q, k, positions = torch.randn(2, 4, 5, 16), torch.randn(2, 2, 5, 16), torch.randint(0, 50, (2, 5))
    angle = positions[..., None] * ROPE_THETA ** (-torch.arange(0, rotary_dim, 2) / rotary_dim)
    angle = angle.repeat_interleave(2, -1) if pairs else torch.cat([angle, angle], -1)
    cos, sin = angle.cos(), angle.sin()
    q_out, k_out = (rotated.transpose(1, 2) for rotated in apply(q, k, cos, sin))
    return {"q": q, "k": k, "positions": positions, "cos": cos, "sin": sin, "q_out": q_out, "k_out": k_out}


def swiglu() -> Tensors:
    gate, up = torch.randn(6, 20) * 3, torch.randn(6, 20)
    gate[0, :5] = torch.tensor([-100.0, -20.0, 0.0, 20.0, 100.0])  # a naive sigmoid overflows here
    return {"gate": gate, "up": up, "out": torch.nn.functional.silu(gate) * up}


def rms_norm() -> Tensors:
    norm, x = qwen.Qwen2_5_VLRMSNorm(24, eps=EPSILON), torch.randn(6, 24) * 2 + 0.5
    norm.weight.uniform_(0.5, 1.5)
    x[0] *= 1e-4  # here epsilon dominates
    x[1] = 0
    return {"x": x, "weight": norm.weight.data, "out": norm(x)}


def ada_layer_norm(affine: bool, indexed: bool) -> Tensors:
    batch, tokens, width = 2, 5, 24
    norm = torch.nn.LayerNorm(width, eps=EPSILON, elementwise_affine=affine)
    case = {"weight": norm.weight.data.uniform_(0.5, 1.5), "bias": norm.bias.data.normal_(0, 0.3)} if affine else {}
    x, modulation = torch.randn(batch, tokens, width) * 2 + 0.5, torch.randn(batch * (1 + indexed), 3 * width)
    x[0, 0] *= 1e-3
    if indexed:
        case["index"] = torch.tensor([[0, 0, 0, 1, 1], [1, 0, 1, 0, 0]])
    out, gate = QwenImageTransformerBlock._modulate(None, norm(x), modulation, case.get("index"))
    return case | {"x": x, "mod": modulation, "out": out, "gate": gate}


def record_operators() -> Tensors:
    torch.manual_seed(SEED)
    with torch.no_grad():
        cases = {
            "rope_neox": rope(qwen.apply_rotary_pos_emb, 16),
            "rope_interleaved": rope(deepseek.apply_rotary_pos_emb_interleave, 16),
            "rope_glm_partial": rope(glm_moe.apply_rotary_pos_emb, 8),
            "rope_glm_partial_pairs": rope(glm_dense.apply_rotary_pos_emb, 8, pairs=True),
            "swiglu": swiglu(),
            "rmsnorm": rms_norm(),
            "adaln": ada_layer_norm(affine=False, indexed=False),
            "adaln_affine": ada_layer_norm(affine=True, indexed=False),
            "adaln_index": ada_layer_norm(affine=False, indexed=True),
            "adaln_index_affine": ada_layer_norm(affine=True, indexed=True),
        }
    return {f"{case}.{name}": tensor for case, tensors in cases.items() for name, tensor in tensors.items()}
