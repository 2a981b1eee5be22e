schema_version: 1
id: a100-pcie-40gb
name: NVIDIA A100 PCIe 40 GB
platform: cuda
features: [ampere, a100]
relative: a100-sxm-80gb
memory_gib: 40.0
reserved_memory_gib: 0.62
memory_bw_gbs: 1555
bf16_tflops: 312
int8_tops: 624
fp32_tflops: 19.5
tdp_w: 250
cores: 108
l2_mib: 40
topology: pcie
scale_up_gbs: 32
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 40960 MiB in public nvidia-smi logs
  reserved_memory_gib: CUDA reports 39.38 GiB in public runtime logs
  memory_bw_gbs bf16_tflops int8_tops tdp_w fp32_tflops: winston-zhang-orz/gpu-specs
  cores l2_mib: Stas Bekman, ml-engineering
  scale_up_gbs host_link_gbs devices_per_node: winston-zhang-orz/gpu-specs; x16 and 8 a node assumed
