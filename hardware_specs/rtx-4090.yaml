schema_version: 1
id: rtx-4090
name: NVIDIA GeForce RTX 4090
platform: cuda
features: [ada]
relative: l40s
memory_gib: 23.99
reserved_memory_gib: 0.47
memory_bw_gbs: 1008
bf16_tflops: 165.2
fp8_tflops: 330.3
int8_tops: 660.6
fp32_tflops: 82.58
tdp_w: 450
cores: 128
l2_mib: 72
topology: pcie
scale_up_gbs: 32
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 24564 MiB in public nvidia-smi logs
  reserved_memory_gib: "estimated: as on the L40S"
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w fp32_tflops cores l2_mib: waredb.com and hmc-tech.com; with fp32 accumulation
  scale_up_gbs host_link_gbs devices_per_node: winston-zhang-orz/gpu-specs; x16 and 8 a node assumed
