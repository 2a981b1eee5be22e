# Qwen-Image-Edit from 2509 on: several reference images, which the text encoder sees at a smaller size.
schema_version: 1
model_type: QwenImageEditPlusPipeline
import: [qwen_image_edit]

params:
  most_references: 1000
  condition_pixels: 384 * 384
  reference_label_tokens: 5  # "Picture 1: "
