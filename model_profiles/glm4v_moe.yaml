# GLM-4.5V: GLM's vision tower before the GLM-4.5 decoder, with M-RoPE.
schema_version: 1
model_type: glm4v_moe
import: [glm4_moe, glm_vision]

params:
  experts: size(['text_config.n_routed_experts', 'n_routed_experts'])
  qkv_bias: flag('attention_bias', true)
  qk_norm: false
