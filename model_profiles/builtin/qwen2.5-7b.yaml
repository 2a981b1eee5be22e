# The dimensions of the model of this id.
schema_version: 1
id: Qwen/Qwen2.5-7B
config:
  model_type: qwen2
  vocab_size: 152064
  hidden_size: 3584
  intermediate_size: 18944
  num_hidden_layers: 28
  num_attention_heads: 28
  num_key_value_heads: 4
  max_position_embeddings: 131072
  rms_norm_eps: 1e-06
  rope_theta: 1000000
