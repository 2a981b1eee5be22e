schema_version: 1
id: b200
name: NVIDIA B200
platform: cuda
features: [blackwell]
memory_gib: 179.06
reserved_memory_gib: 0.71
memory_bw_gbs: 7700
bf16_tflops: 2250
fp8_tflops: 4500
int8_tops: 4500
fp4_tflops: 9000
fp32_tflops: 80
tdp_w: 1000
cores: 148
l2_mib: 126.5
topology: switched
scale_up_gbs: 900
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 183359 MiB in public nvidia-smi logs
  reserved_memory_gib: CUDA reports 178.35 GiB in public runtime logs
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops fp4_tflops tdp_w: NVIDIA aiconfigurator, systems/b200_sxm.yaml
  fp32_tflops: Stas Bekman, ml-engineering
  cores l2_mib: OpenXLA target config b200
  scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/b200_sxm.yaml; PCIe from MLPerf v6.0 nebius_b200_n1
fits:
  gemm_bf16:
    device: b200
    rows: 1245
    error: 0.061
    coefficients: launch_us=1.44 compute_efficiency=0.752 memory_efficiency=0.853 knee=0.291 wave_rounding=0.0571 block_us=0.215 core_load_gbs=500 smallest_tile=104 split_us=4.06 unsplit_share=0.043 output_passes=0.199 cache_speedup=1 replay_us=0.564 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: -12 110 99 121 204 42 55 26 54,7 68 119 114 269 65 15 64 153,-15 37 80 133 178 56 134 101 83,17 149 148 144 287 58 150 46 110,-6 63 146 160 300 114 150 89 107,-15 82 124 120 268 25 20 17 240,6 41 130 110 250 63 65 68 42,10 98 120 80 160 79 86 15 209,28 12 115 104 213 32 15 28 240,-15 16 138 81 192 223 25 26 209,18 62 80 152 230 67 55 106 15,15 56 102 141 251 20 21 39 236
  gemm_fp8:
    device: b200
    rows: 1256
    error: 0.141
    coefficients: launch_us=4.75 compute_efficiency=0.996 memory_efficiency=0.873 knee=0.119 wave_rounding=0.31 block_us=2.44 smallest_tile=78.5 split_us=0.1 unsplit_share=0.312 input_passes=5.88 output_passes=1.39 row_ns=0.383 cache_speedup=1 replay_us=0.616 host_floor_us=0.738
    range: 0 80 80 160 150 160 160 300
    correction: -13 33 118 106 222 61 41 52 32,61 134 95 82 177 89 81 48 97,-24 120 160 80 245 102 105 78 45,11 98 132 155 287 77 20 113 240,-12 140 156 110 276 139 40 25 239,54 0 111 103 215 15 74 97 240,-35 139 85 153 239 72 49 47 240,12 79 145 145 294 15 33 150 240,19 87 80 158 224 28 37 115 240,-9 70 121 151 298 18 29 80 240,16 53 105 160 277 23 22 77 209
  gemm_fp8_block:
    device: b200
    rows: 1284
    error: 0.094
    coefficients: launch_us=12 compute_efficiency=0.797 memory_efficiency=0.557 knee=0.258 wave_rounding=0.347 block_us=0.0609 core_load_gbs=403 smallest_tile=106 split_us=0.737 unsplit_share=0.975 input_passes=0.63 output_passes=0.764 row_ns=0.144 cache_speedup=1 replay_us=1.36 host_floor_us=14.2
    range: 0 80 80 160 150 160 160 300
    correction: 48 49 160 93 263 77 58 52 90,-22 29 86 115 200 100 150 46 66,21 42 98 160 263 82 46 129 44,-17 31 160 151 292 94 109 41 240,42 150 149 157 300 56 137 79 69,-15 145 160 100 273 69 150 57 118,-14 29 133 160 300 55 18 54 196,-24 111 82 107 193 128 150 15 20,-17 66 148 160 300 43 40 56 61,16 96 135 87 232 40 120 52 23,22 121 92 97 182 15 59 49 117
  gemm_nvfp4:
    device: b200
    rows: 1215
    error: 0.056
    coefficients: launch_us=5.68 compute_efficiency=0.577 memory_efficiency=0.748 knee=0.287 wave_rounding=0.295 block_us=1.02 core_load_gbs=203 smallest_tile=80.9 split_us=3.67 unsplit_share=0.788 input_passes=1.42 output_passes=0.229 row_ns=0.166 cache_share=0.779 cache_speedup=1.69 replay_us=0.637 host_floor_us=4.61
    range: 0 80 80 160 150 160 160 300
    correction: 32 149 80 84 164 67 82 38 240,-6 92 160 80 214 56 149 31 240,22 26 80 108 262 129 79 15 105,-5 34 117 98 217 77 150 20 240,15 60 150 160 286 97 15 81 240,-5 115 109 118 225 59 58 22 79,-22 65 138 102 271 15 29 150 44,10 148 108 136 256 79 150 20 45,-9 124 153 140 282 20 150 42 68,-10 25 141 134 270 64 116 19 15,13 18 80 160 276 242 69 149 15
  prefill_bf16:
    device: b200
    rows: 2539
    error: 0.042
    coefficients: launch_us=3.64 compute_efficiency=1 memory_efficiency=1 knee=0.425 wave_rounding=1 block_us=3.45 softmax_ops=15 head_packing=0.0794 key_padding=6.83 smallest_tile=128 chain_share=1.68 token_us=0.055 input_passes=2.46 output_passes=0.0174 cache_share=0.373 cache_speedup=1 replay_us=3.79 host_floor_us=1.09
    range: 40 0 50 10 0 120 140 80 236 66 60 140
    correction: -13 127 28 203 37 46 140 77 150 108 114 120 24,16 114 19 170 37 0 120 128 150 50 59 104 31,-19 88 65 179 52 2 140 111 150 252 33 28 26,-33 94 80 174 10 60 120 50 114 152 114 64 59,9 61 77 156 43 3 120 151 119 269 41 120 59,-10 43 50 98 32 57 140 30 142 309 61 114 20,12 123 0 129 13 15 120 89 53 46 55 120 19,-19 136 0 148 22 0 139 180 65 15 114 102 48,28 68 18 209 52 25 139 15 150 89 99 96 59,8 101 11 171 38 0 140 36 126 42 114 77 19,-17 81 49 159 30 22 120 26 150 39 114 40 37,-18 63 80 221 62 0 140 80 97 64 29 120 35,7 40 0 56 63 24 120 17 150 309 114 120 34,-8 135 33 186 11 60 126 59 45 47 114 81 58,19 84 8 189 22 52 120 92 150 151 69 15 55,-9 67 21 75 27 13 123 25 56 188 114 50 60,21 90 80 167 33 16 140 83 150 309 15 15 24,13 140 55 232 63 26 140 26 57 277 30 77 50,-8 108 49 146 10 18 126 20 98 82 114 19 60
  prefill_fp8:
    device: b200
    rows: 2461
    error: 0.072
    coefficients: launch_us=3.73 compute_efficiency=1 memory_efficiency=0.942 knee=0.48 wave_rounding=0.927 block_us=3.03 softmax_ops=17 head_packing=0.0717 key_padding=32.8 smallest_tile=114 chain_share=1.85 token_us=0.046 input_passes=8.61 output_passes=0.025 cache_speedup=1 replay_us=4.05 host_floor_us=1.47
    range: 40 0 50 10 0 120 140 80 236 66 60 140
    correction: 14 116 27 184 34 0 122 93 143 56 41 52 54,-48 88 52 193 53 1 140 104 150 181 45 16 25,25 77 79 203 43 10 126 65 143 123 27 33 60,-18 112 80 223 13 60 134 75 101 258 114 81 60,16 83 69 169 54 45 140 49 103 131 15 29 22,9 122 7 170 50 32 140 180 86 32 47 60 54,-29 81 47 214 66 16 140 122 150 290 26 21 27,9 40 42 95 64 20 120 22 150 309 114 120 26,-8 85 4 166 63 7 120 33 150 36 114 120 33,-11 140 8 214 10 55 140 38 99 309 86 92 23,4 125 28 205 47 41 135 24 150 110 33 120 60,34 86 58 171 26 0 140 166 89 112 15 17 59,-8 74 40 107 22 16 120 92 82 309 24 28 27,29 83 72 224 62 21 120 85 150 190 20 16 28,-9 85 58 205 59 60 131 21 150 309 27 107 60,25 83 80 236 54 32 140 70 149 159 15 15 23,15 68 66 180 66 47 135 15 73 309 108 64 43,-5 48 80 157 66 60 140 180 102 309 114 120 33,-15 69 12 101 31 0 134 19 63 266 31 24 60,22 40 4 105 66 0 140 129 32 44 75 68 30,-13 140 0 147 18 37 140 127 124 15 114 120 51,11 98 22 136 33 0 134 73 150 17 38 78 60
  decode_bf16:
    device: b200
    rows: 2521
    error: 0.032
    coefficients: launch_us=3.89 memory_efficiency=0.98 knee=0.385 wave_rounding=0.83 block_us=0.438 key_ns=4.1 head_padding=60.7 group_share=0.0253 key_padding=286 chain_share=0.549 split_keys=371 split_us=2.05 unsplit_share=0.101 ungrouped_unsplit_share=0.1 token_us=0.092 output_passes=3.06 cache_share=0.61 cache_speedup=2.6 replay_us=4.19 host_floor_us=0.804
    range: 40 0 100 0 0 120 170 166 300 66 60 140
    correction: -12 89 142 287 29 23 122 225 192 51 61 120 60,16 139 39 242 8 18 128 47 47 44 129 73 60,9 108 87 252 64 11 140 64 59 116 129 81 49,-12 109 24 195 0 20 126 49 279 66 72 42 60,38 119 73 265 66 0 140 170 100 330 33 120 60,17 53 80 199 45 47 131 107 103 189 109 19 60,-23 108 77 237 38 21 140 97 43 15 129 68 53,-40 48 111 226 0 60 140 202 68 199 80 15 59,-29 124 14 208 7 11 140 23 279 32 113 87 39,8 123 39 199 0 34 135 80 279 82 103 65 60,-7 42 60 163 0 25 140 64 279 330 60 15 52,27 67 27 186 3 53 140 92 51 320 129 15 20,-17 70 141 272 19 28 140 16 56 266 129 112 16,4 87 77 226 13 0 120 225 279 39 126 83 23,-7 78 25 154 0 35 120 15 279 330 93 120 52,-31 170 19 239 0 13 129 96 279 15 81 120 24,5 81 131 287 54 2 140 24 201 128 129 65 31
  decode_fp8:
    device: b200
    rows: 2479
    error: 0.04
    coefficients: launch_us=4.13 memory_efficiency=1 knee=0.406 wave_rounding=0.335 block_us=0.602 key_ns=2.64 head_padding=134 group_share=0.0404 key_padding=286 chain_share=0.741 split_keys=312 split_us=1.58 unsplit_share=0.0879 ungrouped_unsplit_share=0.0734 token_us=0.0389 output_passes=2.45 cache_share=0.69 cache_speedup=1.66 replay_us=4.43 host_floor_us=0.846
    range: 40 0 100 0 0 120 170 166 300 66 60 140
    correction: 22 140 39 230 11 32 120 46 279 48 40 39 52,-18 69 7 134 0 13 132 106 129 330 70 41 60,17 57 49 174 14 48 140 83 279 158 24 42 60,-18 70 166 297 35 12 120 225 259 50 129 88 40,53 65 68 202 66 0 140 149 78 156 22 120 60,6 132 43 245 31 0 123 225 31 54 120 120 53,-16 134 61 248 0 15 140 225 85 15 116 39 48,7 102 69 227 11 8 140 225 279 105 29 24 46,-41 170 12 250 0 47 120 45 29 24 129 120 56,-48 66 106 243 0 60 138 210 69 330 126 15 60,17 92 26 170 22 14 129 15 262 82 63 48 60,19 150 116 261 22 24 140 84 144 15 101 69 36,9 65 86 202 0 53 120 225 22 327 72 65 22,-4 53 100 229 8 8 140 126 279 57 123 70 33,12 42 155 239 40 11 120 104 56 325 63 120 25,-18 123 2 201 18 37 140 22 253 40 51 100 53,19 57 64 189 39 19 140 46 21 230 56 47 59,-5 40 83 207 0 29 120 114 279 330 129 16 58
  encoder_bf16:
    device: b200
    rows: 5000
    error: 0.058
    coefficients: launch_us=1.72 compute_efficiency=0.851 memory_efficiency=0.945 knee=0.0663 wave_rounding=0.923 block_us=5.34 softmax_ops=9.29 head_padding=1.13 key_padding=6.57 row_padding=8.8 smallest_tile=128 chain_share=1.62 output_passes=0.0216 cache_speedup=1 replay_us=2.08 host_floor_us=0.837
    range: 37 0 37 480 160 110 219 506
    correction: 30 83 32 117 494 17 117 38 48,-13 100 100 200 487 36 63 303 69,-28 57 21 74 480 38 51 303 18,39 57 110 209 490 29 125 119 45,-12 73 45 126 506 25 66 303 47,8 136 26 163 480 163 31 55 67,12 158 55 218 494 39 195 43 42,19 37 110 156 489 16 195 87 35,6 122 32 163 505 69 195 22 69,-2 126 22 162 506 162 195 127 62,-60 122 2 124 497 78 35 30 69,-30 78 74 212 486 15 51 88 69,-6 38 99 146 480 198 190 15 69,49 101 94 134 494 48 88 15 36,6 82 83 175 493 48 38 151 18
  experts_bf16:
    device: b200
    rows: 1099
    error: 0.076
    coefficients: launch_us=12 compute_efficiency=0.346 memory_efficiency=1 knee=0.469 row_padding=47.9 depth_padding=56.4 row_ns=0.855 input_passes=0.35 intermediate_passes=0.354 output_passes=0.0775 combine_passes=0.0301 sort_ns=0.086 expert_ns=0.543 cache_share=0.97 cache_speedup=2.9 router_ns=0.0326 replay_us=7.94 host_floor_us=3.03
    range: 0 -70 220 65 0 0 140 120 252 140 30 20
    correction: 38 131 107 246 137 15 20 240 143 78 21 75 40,-38 131 109 244 108 13 0 95 110 78 25 75 48,44 129 42 240 140 0 17 217 30 61 68 16 60,-13 25 71 241 104 4 5 240 310 16 94 50 60,36 13 9 229 65 19 14 240 315 15 99 73 60,-17 118 57 220 93 9 17 206 129 19 27 35 60,12 77 8 252 107 12 20 199 37 43 82 37 27,43 124 96 230 65 21 8 240 315 15 50 75 60,15 118 116 251 140 25 0 240 48 66 60 75 30,24 46 72 231 84 30 8 153 274 15 36 17 60,-34 0 -49 220 70 30 12 123 266 15 46 63 60,-24 0 -58 235 106 30 20 148 32 78 143 53 15,-38 90 52 248 135 16 0 240 20 78 18 20 36,37 0 -30 230 87 11 4 60 48 15 52 49 60,-44 3 -58 220 71 29 13 53 152 15 131 75 60,-23 140 77 232 86 3 0 194 38 78 16 30 34,42 10 -19 252 90 19 12 240 315 15 15 64 55
  experts_fp8:
    device: b200
    rows: 966
    error: 0.061
    coefficients: launch_us=11.5 compute_efficiency=0.484 memory_efficiency=1 knee=0.551 row_padding=58.1 depth_padding=487 row_ns=0.143 input_passes=1.72 intermediate_passes=0.516 output_passes=0.891 combine_passes=0.134 sort_ns=0.188 expert_ns=0.18 cache_share=0.788 cache_speedup=1 router_ns=0.0461 replay_us=7.37 host_floor_us=2.12
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: 59 124 120 252 140 7 13 84 221 60 15 75 60,-20 123 103 244 104 15 0 63 253 22 58 33 44,22 99 45 249 140 0 16 240 23 78 131 15 60,-9 122 -45 244 97 4 0 233 315 57 60 35 46,76 39 43 230 65 28 12 240 315 15 71 75 60,-48 23 -55 220 69 22 16 217 90 15 91 75 60,-23 140 50 220 91 7 13 107 174 15 28 33 56,37 0 12 230 86 0 13 87 266 15 59 75 55,-18 3 -70 228 67 15 7 240 154 53 60 75 60,13 58 8 246 140 16 20 240 59 33 64 30 23,37 103 108 231 85 6 5 143 81 15 50 75 60,18 19 -7 252 140 23 6 31 62 46 112 49 60,-18 0 -70 222 111 8 20 220 76 77 114 75 37,-15 140 73 220 135 1 0 163 17 78 111 37 24,-18 57 -12 220 90 30 20 89 315 15 150 15 28,9 64 36 221 78 30 0 197 30 78 108 33 26
  experts_fp8_block:
    device: b200
    rows: 1461
    error: 0.069
    coefficients: launch_us=19.2 compute_efficiency=0.234 memory_efficiency=1 knee=0.858 row_padding=24.1 depth_padding=264 row_ns=1.41 input_passes=16.8 intermediate_passes=8.62 output_passes=0.14 combine_passes=0.143 sort_ns=0.223 expert_ns=0.211 cache_speedup=1 router_ns=0.107 replay_us=9.16 host_floor_us=2.41
    range: 0 -70 220 70 0 0 140 120 256 140 30 20
    correction: 30 86 39 243 109 0 16 240 16 61 135 15 60,-20 125 2 256 102 5 0 113 151 74 76 29 20,16 80 62 246 128 30 20 240 211 15 28 48 36,-46 0 -51 220 70 21 18 59 308 65 54 70 60,-17 101 46 227 114 15 9 28 250 53 25 29 60,23 76 42 223 99 30 0 55 26 84 135 21 24,9 119 22 220 79 0 20 52 132 59 135 15 48,-10 123 102 256 98 0 0 37 128 15 46 44 52,-12 38 71 256 110 1 20 32 277 33 44 26 44,-25 77 51 256 140 15 0 240 17 49 56 18 56,-24 137 57 250 113 30 0 59 28 84 135 24 28,17 28 -66 242 112 22 5 41 82 34 135 75 60,-21 0 -41 220 95 20 6 16 315 56 135 75 60
  experts_int4:
    device: b200
    rows: 103
    error: 0.105
    coefficients: launch_us=26.3 compute_efficiency=0.118 memory_efficiency=1 knee=0.229 row_padding=12.2 depth_padding=195 dequantise_ops=2.36 row_ns=1.08 input_passes=0.359 intermediate_passes=0.374 output_passes=0.0778 combine_passes=0.0306 sort_ns=0.0897 expert_ns=0.529 cache_share=0.948 cache_speedup=2.76 router_ns=0.0331 replay_us=10.2 host_floor_us=3.05
    range: 0 -56 256 80 0 0 140 84 256 110 30 20
  experts_nvfp4:
    device: b200
    rows: 1371
    error: 0.098
    coefficients: launch_us=10.3 compute_efficiency=0.523 memory_efficiency=1 knee=0.869 row_padding=61 depth_padding=637 row_ns=0.161 input_passes=3.61 intermediate_passes=0.287 output_passes=1.44 combine_passes=0.122 sort_ns=0.768 expert_ns=0.382 cache_speedup=1 router_ns=0.0319 replay_us=6.93 host_floor_us=2.12
    range: 0 -70 220 60 0 0 140 120 256 140 30 20
    correction: -44 128 50 242 105 20 0 87 69 36 15 36 48,12 61 104 251 139 19 16 240 172 15 150 45 52,-11 64 2 256 106 0 0 71 74 84 70 44 45,19 54 42 244 73 17 20 240 22 36 150 75 60,-36 1 -66 220 103 18 20 58 210 42 150 75 60,15 18 2 245 87 16 20 181 18 40 150 44 18,48 76 55 232 91 29 0 59 47 23 150 22 60,35 97 27 243 60 0 18 58 315 83 32 75 60,-14 138 53 256 82 0 0 85 255 66 149 15 31,-20 100 42 230 139 20 20 69 31 84 150 22 19,88 91 -18 256 121 24 7 240 230 15 15 41 58
  collective_all_gather:
    device: b200
    rows: 45
    error: 0.073
    coefficients: launch_us=8 step_us=1.42 link_efficiency=0.503 rate_at_4=1.43 rate_at_8=1.68 eager_rate=0.376 bulk_us=5.22 bulk_step_us=5.84 host_floor_us=3.53
    range: 110 20 290 60
    correction: -10 110 32 50 34,6 154 44 37 83
  collective_all_reduce:
    device: b200
    rows: 45
    error: 0.072
    coefficients: launch_us=6.89 step_us=1.36 link_efficiency=0.612 rate_at_4=1.23 rate_at_8=1.37 eager_rate=0.425 bulk_us=6.98 bulk_step_us=4.41 host_floor_us=9.58
    range: 110 20 290 60
    correction: 5 163 49 38 90,-7 200 59 32 83,17 220 20 15 77
  collective_all_to_all:
    device: b200
    rows: 45
    error: 0.07
    coefficients: launch_us=9.38 step_us=0.322 link_efficiency=0.364 rate_at_4=1.38 rate_at_8=1.6 eager_rate=0.068 bulk_us=5.45 bulk_step_us=0.291 host_floor_us=2.3
    range: 110 20 290 60
    correction: 11 246 60 32 31,16 167 20 33 45,-9 290 51 49 41
  collective_engine:
    device: b200
    rows: 47
    error: 0.082
    coefficients: launch_us=5.21 step_us=0.153 link_efficiency=0.593 rate_at_4=1.15 rate_at_8=1.33 eager_rate=0.269 bulk_us=19.4 bulk_step_us=0.221 host_floor_us=6.57
    range: 110 20 300 60
    correction: -30 221 60 32 31,28 186 59 21 41,24 186 60 17 44
  collective_reduce_scatter:
    device: b200
    rows: 45
    error: 0.08
    coefficients: launch_us=7.24 step_us=1.35 link_efficiency=0.465 rate_at_4=1.41 rate_at_8=1.67 eager_rate=0.408 bulk_us=4.54 bulk_step_us=4.78 host_floor_us=8.43
    range: 110 20 290 60
