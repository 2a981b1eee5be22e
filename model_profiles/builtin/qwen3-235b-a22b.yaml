# The dimensions of the model of this id.
schema_version: 1
id: Qwen/Qwen3-235B-A22B
config:
  model_type: qwen3_moe
  vocab_size: 151936
  hidden_size: 4096
  intermediate_size: 12288
  num_hidden_layers: 94
  num_attention_heads: 64
  num_key_value_heads: 4
  head_dim: 128
  max_position_embeddings: 40960
  rms_norm_eps: 1e-06
  rope_theta: 1000000
  num_experts: 128
  num_experts_per_tok: 8
  moe_intermediate_size: 1536
  norm_topk_prob: true
