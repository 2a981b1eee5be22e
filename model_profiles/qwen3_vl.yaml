# Qwen3-VL: a deep-stack vision tower before the Qwen3 decoder.
schema_version: 1
model_type: qwen3_vl
import: [qwen3, qwen3_vision]
