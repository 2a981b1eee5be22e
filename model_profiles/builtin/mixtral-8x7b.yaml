# The dimensions of the model of this id.
schema_version: 1
id: mistralai/Mixtral-8x7B-v0.1
config:
  model_type: mixtral
  vocab_size: 32000
  hidden_size: 4096
  intermediate_size: 14336
  num_hidden_layers: 32
  num_attention_heads: 32
  num_key_value_heads: 8
  max_position_embeddings: 32768
  rms_norm_eps: 1e-05
  rope_theta: 1000000
  num_local_experts: 8
  num_experts_per_tok: 2
