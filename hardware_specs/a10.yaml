schema_version: 1
id: a10
name: NVIDIA A10
platform: cuda
features: [ampere]
relative: l40s
memory_gib: 22.49
reserved_memory_gib: 0.43
memory_bw_gbs: 600
bf16_tflops: 125
int8_tops: 250
fp32_tflops: 31.2
tdp_w: 150
cores: 72
l2_mib: 6
topology: pcie
scale_up_gbs: 32
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 23028 MiB in public nvidia-smi logs
  reserved_memory_gib: estimated from the RTX 3090 (same die) in vLLM start-up logs
  memory_bw_gbs bf16_tflops int8_tops tdp_w fp32_tflops: winston-zhang-orz/gpu-specs
  cores l2_mib: sysrqmts.com
  scale_up_gbs host_link_gbs devices_per_node: sysrqmts.com; 8 a node assumed
