# The dimensions of the model of this id.
schema_version: 1
id: Qwen/Qwen3-VL-30B-A3B-Instruct
config:
  model_type: qwen3_vl_moe
  vocab_size: 151936
  hidden_size: 2048
  intermediate_size: 6144
  num_hidden_layers: 48
  num_attention_heads: 32
  num_key_value_heads: 4
  head_dim: 128
  max_position_embeddings: 262144
  rms_norm_eps: 1e-06
  rope_theta: 5000000
  num_experts: 128
  num_experts_per_tok: 8
  moe_intermediate_size: 768
  norm_topk_prob: true
  vision_config:
    depth: 27
    hidden_size: 1152
    intermediate_size: 4304
    num_heads: 16
    out_hidden_size: 2048
    patch_size: 16
    num_position_embeddings: 2304
    deepstack_visual_indexes: [8, 16, 24]
