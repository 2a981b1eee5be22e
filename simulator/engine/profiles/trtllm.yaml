# Policy and defaults from TensorRT-LLM's documentation of trtllm-serve and its PyTorch backend. The overheads
# are fitted; see docs/engines.md. The memory figures are assumptions: no start-up log was compared.
schema_version: 1
name: trtllm
about: TensorRT-LLM's server, which starts a request only when all of it fits, and so never preempts.
version: 1.2.0

kernels:
  fuse: [all]
  no_fuse: [ada_layer_norm]
  own_all_reduce: true
  largest_graph_tokens: 512
  captures_prefill: false
  fp8_width_multiple: 16
  sampler_traffic_bytes_per_logit: 10

host:
  overlaps_device: true
  step_us: 1200

scheduler:
  max_num_batched_tokens: 8192
  max_num_seqs: 2048
  block_size: 32
  admission: request
  prefix_caching: true

# The cache takes 90% of what the weights leave free, which is about this share in all.
memory: {gpu_memory_utilization: 0.93, sampler_bytes_per_logit: 6, runtime_gib: 0.25, communicator_gib: 0.41}

launch:
  command: trtllm-serve {} --enable_chunked_prefill
  flags:
    tensor-parallel-size: --tp_size {}
    pipeline-parallel-size: --pp_size {}
    enable-expert-parallel: --ep_size {}
    kv-cache-dtype: "--extra_llm_api_options <(echo 'kv_cache_config: {dtype: fp8}')"
    max-model-len: --max_seq_len {}
    max-num-batched-tokens: --max_num_tokens {}
    max-num-seqs: --max_batch_size {}
