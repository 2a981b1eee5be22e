# Qwen-Image's text-to-image pipeline: Qwen2.5-VL encodes the prompt, the transformer denoises, the VAE decodes.
schema_version: 1
model_type: QwenImagePipeline
import: [qwen2_5_vl, qwen_image_transformer, qwen_image_vae]
config_sections: [text_encoder.text_config, text_encoder]

params:
  most_references: 0
  # The system prompt, which the text encoder reads and the pipeline then drops.
  template_tokens: 34
  longest_prompt: 1024
