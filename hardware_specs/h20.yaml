schema_version: 1
id: h20
name: NVIDIA H20 96 GB
platform: cuda
features: [hopper]
relative: h200-sxm
memory_gib: 95.58
reserved_memory_gib: 0.58
memory_bw_gbs: 4000
bf16_tflops: 148
fp8_tflops: 296
int8_tops: 296
fp32_tflops: 44
tdp_w: 500
cores: 78
l2_mib: 60
topology: switched
scale_up_gbs: 450
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 97871 MiB in public nvidia-smi logs
  reserved_memory_gib: CUDA reports 95.0 GiB in public runtime logs
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w fp32_tflops: "secondary sources only: willitrunai.com and zangshuxian.com; fp8 from a public config; power cap from nvidia-smi logs"
  cores l2_mib: public runtime logs
  scale_up_gbs host_link_gbs devices_per_node: the same secondary sources; PCIe 5 x16 assumed
