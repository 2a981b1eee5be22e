# Qwen-Image-Edit: one reference image, which both the VAE and the text encoder see at about one megapixel.
schema_version: 1
model_type: QwenImageEditPipeline
import: [qwen_image]

params:
  needs_reference: true
  most_references: 1
  condition_pixels: 1024 * 1024
  template_tokens: 64
