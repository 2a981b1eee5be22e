params: {width: size('hidden_size'), depth: 3}
checks: ["require(width > 0, 'narrow')"]
modules:
  dense(x, n=8):
    - return project(x, weight('weight', [n, x.shape[-1]], dtype, 'linear'), weight('bias', [n], dtype))
graphs:
  text:
    - x = embed(input('token_ids', [tokens], 'i64'), weight('weight', [64, width], dtype) as table)
    - stack: layers
      count: depth
      carry: [x]
      with: {odd: layer % 2}
      do:
        - a, b = split(dense(x, 16) as up, -1, [8, 8])
        - {if: odd, then: a = gelu(a), else: [a = a * sigmoid(a)]}
        - {for: i, in: range(2), do: x = x + dense(a * b, width) as down}
    - output(probe(x, 'p'), 'logits')
media: {patch_size: 14, merge_size: 2, temporal_patch_size: 2, window_size: 56, image_max_pixels: 9999, video_max_pixels: 9999}
sharding: {table: vocabulary, "*.up": column(packed=2), "*.down": row}
