schema_version: 1
id: l4
name: NVIDIA L4
platform: cuda
features: [ada]
relative: l40s
memory_gib: 22.49
reserved_memory_gib: 0.45
memory_bw_gbs: 300
bf16_tflops: 121
fp8_tflops: 242
int8_tops: 242
fp32_tflops: 30.3
tdp_w: 72
cores: 58
l2_mib: 48
topology: pcie
scale_up_gbs: 32
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 23034 MiB in public nvidia-smi logs
  reserved_memory_gib: "estimated: the L40S's, less its larger page tables"
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/l4.yaml
  fp32_tflops: winston-zhang-orz/gpu-specs
  cores l2_mib: public runtime logs
