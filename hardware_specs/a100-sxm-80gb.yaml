schema_version: 1
id: a100-sxm-80gb
name: NVIDIA A100 SXM 80 GB
platform: cuda
features: [ampere, a100]
memory_gib: 80.0
reserved_memory_gib: 0.74
memory_bw_gbs: 2039
bf16_tflops: 312
int8_tops: 624
fp32_tflops: 19.5
tdp_w: 400
cores: 108
l2_mib: 40
topology: switched
scale_up_gbs: 300
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 81920 MiB in public nvidia-smi logs
  reserved_memory_gib: CUDA reports 79.26 GiB in public runtime logs
  memory_bw_gbs bf16_tflops int8_tops tdp_w scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/a100_sxm.yaml
  fp32_tflops: Stas Bekman, ml-engineering
  cores l2_mib: OpenXLA target config a100_sxm_80
fits:
  gemm_bf16:
    device: a100-sxm-80gb
    rows: 2768
    error: 0.06
    coefficients: launch_us=3.11 compute_efficiency=0.899 memory_efficiency=0.775 knee=0.358 wave_rounding=0.537 block_us=1.72 core_load_gbs=82.9 smallest_tile=52.6 split_us=2.87 unsplit_share=0.0364 output_passes=0.409 cache_share=0.114 cache_speedup=1.29 host_floor_us=0.512
    range: 0 80 80 160 130 160 160 300
    correction: -11 60 160 128 292 179 150 148 36,9 99 109 118 229 64 41 30 81,-17 1 80 110 193 112 16 150 101,-11 65 120 101 238 35 25 29 48,-14 90 81 160 238 99 57 43 240,5 29 131 106 232 60 91 150 58,9 66 92 130 265 51 97 18 37,10 130 80 121 190 97 72 100 44,-4 128 136 112 261 115 150 150 24,-7 0 120 101 249 118 15 73 240,15 92 121 109 236 18 24 34 33,-39 0 98 80 170 15 89 76 58,-7 120 136 80 197 19 49 150 85
  gemm_int4:
    device: a100-sxm-80gb
    rows: 2232
    error: 0.072
    coefficients: launch_us=10 compute_efficiency=0.826 memory_efficiency=1 knee=0.0407 wave_rounding=0.401 block_us=0.414 core_load_gbs=25 smallest_tile=15.7 split_us=10.5 unsplit_share=0.168 dequantise_ops=0.1 output_passes=0.64 cache_speedup=1 replay_us=0.681 host_floor_us=0.538
    range: 0 80 80 160 130 160 160 300
    correction: -20 9 87 96 210 16 139 103 240,12 65 103 116 216 61 74 22 240,-36 5 149 148 296 72 53 150 62,-21 66 80 80 160 53 106 19 240,24 30 126 110 236 27 24 30 240,-5 69 123 150 234 27 150 127 66,-23 21 90 114 194 19 48 47 240,59 1 84 149 234 86 44 29 240,13 76 80 105 197 70 45 23 240,19 43 95 102 186 20 53 21 240,-10 88 90 155 255 72 20 150 240,21 42 84 159 243 32 30 44 64,11 61 101 116 218 42 19 16 231,-42 48 160 160 270 15 78 100 41,-11 71 112 105 246 20 15 35 192
  prefill_bf16:
    device: a100-sxm-80gb
    rows: 3282
    error: 0.12
    coefficients: launch_us=2.82 compute_efficiency=0.693 memory_efficiency=1 knee=0.727 wave_rounding=0.736 block_us=1.21 softmax_ops=8.43 head_packing=0.101 key_padding=102 smallest_tile=78.3 chain_share=0.561 token_us=0.29 input_passes=1.46 output_passes=0.0509 cache_share=0.412 cache_speedup=1.52 replay_us=2.56 host_floor_us=11.1
    range: 40 0 50 10 0 140 140 80 230 60 60 140
    correction: 20 69 68 181 38 20 140 77 150 128 27 23 30,-21 67 62 184 60 0 140 77 150 102 37 36 30,39 71 75 168 21 2 140 87 150 103 16 18 30,-54 79 71 155 10 42 140 89 150 188 42 48 30,10 96 29 155 27 0 140 93 150 19 61 116 30,-7 73 24 194 60 60 140 82 150 34 44 88 30,-21 72 80 156 12 12 140 131 150 103 18 15 30,27 70 79 179 30 14 140 65 150 78 16 17 30,-9 74 51 194 46 60 140 51 150 166 20 31 30,11 79 80 175 55 35 140 71 146 159 15 18 30,-11 60 79 168 27 60 140 21 150 82 105 94 30,19 50 29 95 17 29 140 28 60 99 33 82 30,-8 74 0 145 41 49 140 73 55 300 15 120 30,6 90 0 165 10 42 140 21 90 300 94 77 30,-19 45 0 59 10 4 140 59 39 223 34 120 29,8 52 37 130 19 25 140 180 150 15 73 25 30,-8 81 26 141 19 16 140 71 150 15 105 31 30,3 55 1 69 35 13 140 180 82 300 45 17 30
  decode_bf16:
    device: a100-sxm-80gb
    rows: 2912
    error: 0.054
    coefficients: launch_us=3.86 memory_efficiency=1 knee=0.755 wave_rounding=0.278 block_us=1.54 key_ns=16.9 group_share=0.00066 key_padding=117 chain_share=1.88 split_keys=350 split_us=3.41 unsplit_share=0.0211 ungrouped_unsplit_share=0.654 token_us=0.0438 output_passes=5.27 cache_speedup=1 replay_us=4.16 host_floor_us=1.51
    range: 40 0 110 0 0 140 170 140 300 30 60 140
    correction: 48 52 50 170 23 27 140 92 63 315 35 37 30,-45 46 59 273 0 60 140 59 196 229 15 92 30,-18 80 44 199 30 0 140 58 234 315 62 56 30,-28 103 5 181 12 40 140 30 240 48 75 59 30,31 50 36 158 11 50 140 87 148 189 16 32 30,39 41 55 237 22 12 140 128 79 315 43 15 30,19 145 8 205 11 54 140 65 240 75 19 120 30,-11 40 33 137 13 0 140 194 96 315 75 40 30,29 77 80 297 17 23 140 104 15 80 75 120 30,-21 141 66 281 25 0 140 225 17 315 42 33 30,-66 46 6 121 30 33 140 225 35 126 28 84 30,-23 56 70 198 17 60 140 48 20 315 55 44 30,-33 170 0 264 7 23 140 126 56 56 75 32 30,-19 69 124 283 28 0 140 16 217 62 75 66 30,15 49 108 223 0 21 140 34 61 77 51 34 30,13 40 28 162 14 47 140 162 18 198 16 120 30,-31 51 3 121 21 45 140 174 21 155 28 42 30,9 75 34 231 30 59 140 95 143 15 75 120 30,-9 81 60 215 18 13 140 30 240 38 22 120 30,-17 51 100 226 0 60 140 76 46 315 17 28 30,12 67 49 200 30 26 140 30 32 315 38 39 30,-30 40 52 122 6 0 140 219 47 129 75 15 30
  experts_bf16:
    device: a100-sxm-80gb
    rows: 1020
    error: 0.183
    coefficients: launch_us=4 compute_efficiency=0.382 memory_efficiency=1 knee=1 row_padding=30.8 depth_padding=1.68 row_ns=13.3 input_passes=0.398 intermediate_passes=0.833 output_passes=0.199 combine_passes=4.31 sort_ns=0.115 expert_ns=0.851 cache_share=1.5 cache_speedup=4.64 router_ns=27 replay_us=2.73 host_floor_us=9.08
    range: 0 -56 220 76 0 20 160 140 256 140 30 20
    correction: 54 21 -46 255 107 28 20 100 287 60 76 32 30,-55 73 131 237 87 0 20 222 268 28 64 33 30,58 158 77 256 140 14 20 55 175 32 102 75 30,-52 0 -54 232 76 0 20 139 66 84 65 15 30,-27 84 90 232 96 18 20 78 42 84 126 47 30,25 108 32 225 118 8 20 270 19 74 77 30 30,-55 140 140 247 118 0 20 270 279 15 19 75 30,34 152 46 233 125 0 20 106 108 49 60 43 30,26 17 31 239 118 9 20 16 324 50 63 25 30,24 97 74 238 99 1 20 40 324 27 42 75 30,-23 43 -11 256 120 13 20 270 37 79 46 22 30,-9 72 23 256 102 0 20 264 16 22 36 21 30,20 44 2 256 132 0 20 78 299 18 15 27 30,-54 63 12 234 140 30 20 270 324 15 82 15 30,27 33 20 244 137 15 20 27 40 77 126 21 30,-42 130 132 249 113 0 20 162 45 15 18 19 30,-34 121 133 220 76 0 20 270 122 53 15 75 30,-58 107 79 229 128 0 20 270 324 18 15 25 30
  elementwise_generic:
    device: a100-sxm-80gb
    rows: 418
    error: 0.062
    coefficients: launch_us=1.26 memory_efficiency=0.874 knee=1 row_ns=0.0812 block_us=0.0046 cache_share=0.971 cache_speedup=1.38 host_floor_us=1.87
    range: 146 240 306 260
  elementwise_rms_norm:
    device: a100-sxm-80gb
    rows: 444
    error: 0.047
    coefficients: launch_us=2.29 memory_efficiency=0.36 knee=0.289 row_ns=0.544 block_us=0.201 cache_share=0.904 cache_speedup=1.44 host_floor_us=0.468
    range: 140 240 300 260
  elementwise_rope:
    device: a100-sxm-80gb
    rows: 1990
    error: 0.065
    coefficients: launch_us=1.48 memory_efficiency=0.441 knee=0.608 row_ns=0.532 block_us=0.102 cache_share=0.727 cache_speedup=1.17 host_floor_us=2.82
    range: 120 186 302 280
  elementwise_swiglu:
    device: a100-sxm-80gb
    rows: 2148
    error: 0.056
    coefficients: launch_us=0.532 memory_efficiency=0.504 knee=0.391 row_ns=0.74 block_us=0.221 cache_share=0.667 cache_speedup=1.1 host_floor_us=2.81
    range: 133 209 324 296
  collective_all_gather:
    device: a100-sxm-80gb
    rows: 45
    error: 0.079
    coefficients: launch_us=10 step_us=0.76 link_efficiency=0.479 rate_at_4=1.19 rate_at_8=1.37 eager_rate=0.348 bulk_us=18.3 bulk_step_us=0.588 host_floor_us=2.99
    range: 110 20 290 60
    correction: 21 159 60 33 69,-16 110 20 34 67
  collective_all_reduce:
    device: a100-sxm-80gb
    rows: 45
    error: 0.085
    coefficients: launch_us=10.3 step_us=0.84 link_efficiency=0.634 rate_at_4=1.1 rate_at_8=1.18 eager_rate=0.488 bulk_us=28.1 bulk_step_us=1.33 host_floor_us=2.4
    range: 110 20 290 60
    correction: -17 110 20 38 54,12 157 60 31 59,35 203 20 19 24
  collective_all_to_all:
    device: a100-sxm-80gb
    rows: 45
    error: 0.088
    coefficients: launch_us=11.8 step_us=0.354 link_efficiency=0.537 rate_at_4=1.14 rate_at_8=1.25 eager_rate=0.371 bulk_us=15.5 bulk_step_us=2.09 host_floor_us=3.04
    range: 110 20 290 60
    correction: -10 110 20 42 44,8 163 20 49 55,-11 148 60 22 24
  collective_engine:
    device: a100-sxm-80gb
    rows: 47
    error: 0.063
    coefficients: launch_us=3.08 step_us=0.357 link_efficiency=0.666 rate_at_4=1.06 rate_at_8=1.11 eager_rate=0.679 bulk_us=44.3 bulk_step_us=2.32 host_floor_us=4.9
    range: 110 20 300 60
    correction: -29 124 60 61 26,16 179 59 35 57,18 185 60 24 45,-19 212 21 23 90
  collective_reduce_scatter:
    device: a100-sxm-80gb
    rows: 45
    error: 0.045
    coefficients: launch_us=10.1 step_us=0.683 link_efficiency=0.548 rate_at_4=1.15 rate_at_8=1.32 eager_rate=0.399 bulk_us=15.5 bulk_step_us=2.61 host_floor_us=2.5
    range: 110 20 290 60
    correction: -15 110 20 42 48,10 159 56 32 76
