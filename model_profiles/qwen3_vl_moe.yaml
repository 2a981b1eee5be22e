# Qwen3-VL-MoE: a deep-stack vision tower before the Qwen3-MoE decoder.
schema_version: 1
model_type: qwen3_vl_moe
import: [qwen3_moe, qwen3_vision]

params:
  default_kv_heads: min(16, heads)
  normalise_routing: true

checkpoint:
  # One tensor holds all experts, as [experts, in, out], with gate and up side by side.
  stacked_experts: {gate_up_proj: [gate_proj, up_proj], down_proj: [down_proj]}
