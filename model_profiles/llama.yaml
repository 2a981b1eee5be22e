# Llama: the shared decoder as it stands.
schema_version: 1
model_type: llama
import: [decoder]

params:
  mlp_bias: flag('mlp_bias', false)
  sliding_window: false
