# The dimensions of the model of this id.
schema_version: 1
id: Qwen/Qwen3-VL-32B-Instruct
config:
  model_type: qwen3_vl
  vocab_size: 151936
  hidden_size: 5120
  intermediate_size: 25600
  num_hidden_layers: 64
  num_attention_heads: 64
  num_key_value_heads: 8
  head_dim: 128
  max_position_embeddings: 262144
  rms_norm_eps: 1e-06
  rope_theta: 5000000
  vision_config:
    depth: 27
    hidden_size: 1152
    intermediate_size: 4304
    num_heads: 16
    out_hidden_size: 5120
    patch_size: 16
    num_position_embeddings: 2304
    deepstack_visual_indexes: [8, 16, 24]
