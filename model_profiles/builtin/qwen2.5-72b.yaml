# The dimensions of the model of this id.
schema_version: 1
id: Qwen/Qwen2.5-72B
config:
  model_type: qwen2
  vocab_size: 152064
  hidden_size: 8192
  intermediate_size: 29568
  num_hidden_layers: 80
  num_attention_heads: 64
  num_key_value_heads: 8
  max_position_embeddings: 131072
  rms_norm_eps: 1e-05
  rope_theta: 1000000
