# diffusers names a model by its class, where transformers gives a model_type.
schema_version: 1

profiles:
  QwenImagePipeline: qwen_image
  QwenImageEditPipeline: qwen_image_edit
  QwenImageEditPlusPipeline: qwen_image_edit_plus
  QwenImageTransformer2DModel: qwen_image_transformer
  AutoencoderKLQwenImage: qwen_image_vae

# The pipeline of a folder that has no model_index.json, by its transformer.
pipelines:
  QwenImageTransformer2DModel: QwenImagePipeline
