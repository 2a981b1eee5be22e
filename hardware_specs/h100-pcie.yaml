schema_version: 1
id: h100-pcie
name: NVIDIA H100 PCIe
platform: cuda
features: [hopper]
relative: h100-sxm
memory_gib: 79.65
reserved_memory_gib: 0.46
memory_bw_gbs: 2000
bf16_tflops: 756.5
fp8_tflops: 1513
int8_tops: 1513
fp32_tflops: 51
tdp_w: 350
cores: 114
l2_mib: 50
topology: pcie
scale_up_gbs: 64
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 81559 MiB in public nvidia-smi logs
  reserved_memory_gib: "estimated: as on the H100 SXM"
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/h100_pcie.yaml
  fp32_tflops: Stas Bekman, ml-engineering
  cores l2_mib: OpenXLA target config h100_pcie
