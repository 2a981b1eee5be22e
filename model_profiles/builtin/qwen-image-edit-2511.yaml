# The dimensions of the model of this id.
schema_version: 1
id: Qwen/Qwen-Image-Edit-2511
config:
  _class_name: QwenImageEditPlusPipeline
  transformer: {num_layers: 60, num_attention_heads: 24, attention_head_dim: 128, joint_attention_dim: 3584, zero_cond_t: true}
  vae: {base_dim: 96, z_dim: 16, dim_mult: [1, 2, 4, 4], num_res_blocks: 2}
  text_encoder:
    {vocab_size: 152064, hidden_size: 3584, intermediate_size: 18944, num_hidden_layers: 28, num_attention_heads: 28,
     num_key_value_heads: 4, vision_config: {depth: 32, hidden_size: 1280, intermediate_size: 3420, num_heads: 16}}
