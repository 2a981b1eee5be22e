# Qwen3: each head of Q and K is normalised.
schema_version: 1
model_type: qwen3
import: [decoder]

params:
  default_kv_heads: min(32, heads)
  head_dim: size('head_dim', 128)
  qk_norm: true
