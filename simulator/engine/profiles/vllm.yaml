# Rules from the source of vLLM 0.27.1. Memory sizes are from start-up logs; see docs/memory.md.
schema_version: 1
name: vllm
about: vLLM's server, with fused kernels, captured graphs and a paged KV cache.
version: 0.27.1
runs: [language]

kernels:
  fuse: [all]
  no_fuse: [ada_layer_norm]
  own_all_reduce: true
  largest_graph_tokens: 512
  fp8_width_multiple: 16
  sampler_traffic_bytes_per_logit: 10  # Widen to fp32, then one pass to pick a token.

host:
  eager_launch_us: 30
  compiled_launch_us: 20
  step_us: 1200
  sequence_us: 10
  overlaps_device: true
  request_ms: 5
  media_item_ms: 5
  media_pixel_ns: 60

scheduler: {max_num_batched_tokens: 2048, max_num_seqs: 256, block_size: 16, prefix_caching: true}

memory:
  gpu_memory_utilization: 0.92
  sampler_bytes_per_logit: 14.9
  runtime_gib: 0.25
  communicator_gib: 1.83
  # The runner that dense models use estimates nothing for its graphs.
  dense_graph_gib: 0
  experts_graph_gib: 0.9
  reserved_blocks: 1
  zero_limits_skip_encoder: true

launch:
  command: vllm serve {}
  flags:
    tensor-parallel-size: --tensor-parallel-size {}
    pipeline-parallel-size: --pipeline-parallel-size {}
    data-parallel-size: --data-parallel-size {}
    enable-expert-parallel: --enable-expert-parallel
    mm-encoder-tp-mode: --mm-encoder-tp-mode {}
    dtype: --dtype {}
    quantization: --quantization {}
    kv-cache-dtype: --kv-cache-dtype {}
    gpu-memory-utilization: --gpu-memory-utilization {}
    kv-cache-memory-bytes: --kv-cache-memory-bytes {}
    max-model-len: --max-model-len {}
    max-num-batched-tokens: --max-num-batched-tokens {}
    max-num-seqs: --max-num-seqs {}
    limit-mm-per-prompt: --limit-mm-per-prompt {}
    mm-processor-kwargs: --mm-processor-kwargs {}
    media-io-kwargs: --media-io-kwargs {}
    skip-mm-profiling: --skip-mm-profiling
    enforce-eager: --enforce-eager

on_device:
  - when: {min_memory_gib: 70, without: [a100]}
    set: {scheduler: {max_num_batched_tokens: 8192, max_num_seqs: 1024}}

# What differed in earlier versions. Each entry also holds for all versions before it.
before:
  "0.24":
    memory: {dense_graph_gib: 0.53}
    on_device:
      # Marlin's tiles, before it padded.
      - {when: {platform: cuda}, set: {kernels: {weight_only_columns: 64, weight_only_inner: 128}}}
  "0.20":
    memory: {gpu_memory_utilization: 0.9, dense_graph_gib: 0, experts_graph_gib: 0}
  "0.19":
    scheduler: {admission: chunk}
  "0.18":
    memory: {runtime_gib: 0.13, communicator_gib: 0.41}
  "0.17":
    memory: {sampler_bytes_per_logit: 38.4}
  "0.14":
    host: {overlaps_device: false}
  "0.13":  # Seen in logs of 0.11 and 0.12, whatever the context length.
    memory: {encoder_cache_tokens: {qwen3_vl: 153600, qwen3_vl_moe: 153600}}
  "0.10.1":
    memory: {zero_limits_skip_encoder: false}
  "0.8":  # The V0 engine.
    kernels: {captures_prefill: false, largest_graph_tokens: 256}
    host: {step_us: 2500}
    scheduler: {max_num_seqs: 256, admission: prompt, prefill_first: true, splits_prompts: false, prefix_caching: false}
    memory: {profiles_one_encoder_budget: false, reserved_blocks: 0}
