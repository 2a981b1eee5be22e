# GLM-4.1V: GLM's vision tower before a dense decoder that also normalises each sublayer's output.
schema_version: 1
model_type: glm4v
import: [decoder, glm_vision]

params:
  default_kv_heads: min(2, heads)
  eps: number('rms_norm_eps', 1e-5)
  head_dim: width // heads
  qkv_bias: true
  output_bias: false
  rotary_dim: floor(head_dim * number(['rope_parameters.partial_rotary_factor', 'partial_rotary_factor'], 1))
  rope_pairs: true

modules:
  packed_mlp(x):
    - gate, up = split(linear(x, 2 * inner) as gate_up_proj, -1, [inner, inner])
    - return linear(activate(gate, activation) * up, width) as down_proj

  decoder_layer(x, tables, kind):
    - y = self_attention(rmsnorm(x, eps) as input_layernorm, tables) as self_attn
    - x = x + rmsnorm(y, eps) as post_self_attn_layernorm
    - y = packed_mlp(rmsnorm(x, eps) as post_attention_layernorm) as mlp
    - return [x, rmsnorm(y, eps) as post_mlp_layernorm]

sharding:
  model.layers.*.mlp.gate_up_proj: column(packed=2)
