schema_version: 1
id: rtx-5090
name: NVIDIA GeForce RTX 5090
platform: cuda
features: [blackwell_rtx]
relative: rtx-pro-6000
memory_gib: 31.84
reserved_memory_gib: 0.47
memory_bw_gbs: 1792
bf16_tflops: 209.5
fp8_tflops: 419
int8_tops: 838
fp4_tflops: 1676
fp32_tflops: 104.8
tdp_w: 575
cores: 170
l2_mib: 96
topology: pcie
scale_up_gbs: 64
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 32607 MiB in public nvidia-smi logs
  reserved_memory_gib: "estimated: as on the L40S"
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops fp4_tflops tdp_w fp32_tflops cores l2_mib: NVIDIA RTX Blackwell whitepaper, table 3, as publicly quoted; with fp32 accumulation
  scale_up_gbs host_link_gbs devices_per_node: spheron.network; 8 a node assumed
