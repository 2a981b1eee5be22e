# What the vision towers share: patches in merge groups, 2-D RoPE, and attention with one QKV projection.
schema_version: 1
import: [layers]

params:
  channels: size(['vision_config.in_channels', 'vision_config.in_chans'], 3)
  patch_size: size('vision_config.patch_size', 14)
  temporal_patch_size: size('vision_config.temporal_patch_size', 2)
  merge_size: size('vision_config.spatial_merge_size', 2)
  vision_head_dim: vision_width // vision_heads
  vision_activation: setting('vision_config.hidden_act', 'silu')
  vision_rope_theta: number('vision_config.rope_parameters.rope_theta', 10000)
  group: merge_size * merge_size
  patches: group * visual_tokens
  visual_features: 1
  # vLLM sizes an M-RoPE table for four times the context.
  rope_table_copies: 4
  # For `validate`: the ids that hold the place of visual tokens, and M-RoPE's time step for a second of video.
  image_token_id: setting('/image_token_id', none)
  video_token_id: setting('/video_token_id', none)
  positions_per_second: none

checks:
  - require(vision_width % (4 * vision_heads) == 0, 'vision_config.hidden_size must be a multiple of 4 times num_heads')

modules:
  # The image or video processor's limit, under its old name or its new one.
  pixel_limit(processor, old, new, default):
    - return count([processor + '.' + old, processor + '.size.' + new], default)

  # A still image is doubled in time. Pixels arrive in fp32.
  patch_embedding(bias):
    - kernel = [channels, temporal_patch_size, patch_size, patch_size]
    - pixels = input('pixels', [patches, channels * temporal_patch_size * patch_size * patch_size], 'f32')
    - return probe(patch_conv(cast(pixels, dtype), vision_width, kernel, bias) as proj, 'vision.patch_embed')

  # Half the angles follow the patch's row and half its column.
  vision_rope_tables(positions):
    - ladder = frequency_ladder(vision_rope_theta, vision_head_dim // 2)
    - tables = rope_tables(positions, [0] * len(ladder) + [1] * len(ladder), ladder + ladder)
    - return [unsqueeze(table, -2) for table in tables]

  position_table(positions, side, mode):
    - table = weight('weight', [side * side, vision_width], dtype)
    - return interpolate_table(table, positions, input('patch_extents', [patches, 2], 'i64'), side, mode)

  vision_attention(x, tables, visible, qkv_bias, output_bias):
    - parts = split(linear(x, 3 * vision_width, qkv_bias) as qkv, -1, [vision_width] * 3)
    - q, k, v = [split_heads(part, vision_head_dim) for part in parts]
    - y = dense_attention(rotate(q, tables), rotate(k, tables), v, 'frames', visible, causal=false)
    - return linear(merge_heads(y), vision_width, output_bias) as proj

  # One row for each merge group, its patches side by side.
  grouped(x):
    - return reshape(x, [visual_tokens, group * x.shape[-1]])

media:
  patch_size: patch_size
  merge_size: merge_size
  temporal_patch_size: temporal_patch_size
  image_delimiters: 2
  video_delimiters: 2

sharding:
  visual.blocks.*.attn.qkv: heads(vision_heads, packed=3)
  visual.blocks.*.attn.proj: row
  visual.blocks.*.mlp.{gate,up}_proj: column
  visual.blocks.*.mlp.down_proj: row

checkpoint:
  prefixes: {visual.: [model.visual.]}
  suffixes: {.qkv: .qkv_proj}
