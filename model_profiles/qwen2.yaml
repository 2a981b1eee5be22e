# Qwen2 and Qwen2.5: biases on Q, K and V, which no config key mentions.
schema_version: 1
model_type: qwen2
import: [decoder]

params:
  default_kv_heads: min(32, heads)
  qkv_bias: true
  output_bias: false
