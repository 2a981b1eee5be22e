schema_version: 1
id: l40s
name: NVIDIA L40S
platform: cuda
features: [ada]
memory_gib: 44.99
reserved_memory_gib: 0.47
memory_bw_gbs: 864
bf16_tflops: 362.05
fp8_tflops: 733
int8_tops: 733
fp32_tflops: 91.6
tdp_w: 350
cores: 142
l2_mib: 96
topology: pcie
scale_up_gbs: 32
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 46068 MiB in NVIDIA aiconfigurator, systems/l40s.yaml
  reserved_memory_gib: CUDA reports 44.52 GiB in public runtime logs
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/l40s.yaml
  fp32_tflops: Stas Bekman, ml-engineering
  cores l2_mib: public runtime logs
fits:
  gemm_bf16:
    device: l40s
    rows: 2343
    error: 0.08
    coefficients: launch_us=1.22 compute_efficiency=0.695 memory_efficiency=0.783 knee=0.212 wave_rounding=0.336 block_us=3.26 core_load_gbs=44.6 smallest_tile=18.9 split_us=3 unsplit_share=0.01 output_passes=0.036 cache_share=0.145 cache_speedup=4.96 replay_us=0.565 host_floor_us=2.67
    range: 0 80 80 160 150 160 160 300
    correction: 10 60 144 130 271 49 150 50 33,-37 118 80 131 206 48 15 48 34,-9 22 138 160 289 52 53 150 240,27 143 139 118 259 29 112 150 89,45 50 108 108 216 23 16 150 25,-11 101 159 152 300 37 150 88 121,-24 117 141 80 182 31 42 150 87,11 125 156 81 243 31 66 150 48,42 0 108 116 176 153 15 21 99,8 143 136 139 254 255 50 15 144,-23 15 84 90 170 68 32 67 148,22 126 160 92 252 114 25 134 16,15 103 110 110 202 24 150 32 21
  gemm_fp8:
    device: l40s
    rows: 2229
    error: 0.087
    coefficients: launch_us=1 compute_efficiency=0.714 memory_efficiency=0.699 knee=0.01 wave_rounding=0.584 block_us=11 core_load_gbs=33.9 smallest_tile=115 split_us=2.38 unsplit_share=0.24 input_passes=0.946 output_passes=1.29 row_ns=0.0219 cache_share=0.21 cache_speedup=1.36 replay_us=0.514 host_floor_us=1.15
    range: 0 80 80 160 150 160 160 300
    correction: -41 14 115 108 223 60 77 79 36,56 73 80 145 215 46 43 150 240,-34 122 153 87 240 70 31 109 60,-21 117 95 123 218 29 73 31 38,50 116 80 83 161 54 50 29 88,9 150 127 148 287 253 95 44 54,25 78 143 144 287 26 32 26 147,-29 11 122 158 231 171 41 74 15,67 150 127 80 288 226 15 61 171,-27 76 116 98 216 19 60 150 30,-10 38 86 120 198 19 66 150 240,-29 27 136 88 230 151 29 150 15,-6 95 150 129 264 41 150 60 65,12 57 104 109 259 86 28 27 176,-16 0 125 160 295 134 24 19 198,48 53 114 81 196 15 31 118 78,-5 34 88 93 179 65 150 53 75,25 132 148 160 300 39 27 62 164,26 0 160 80 243 97 150 105 15,-13 7 82 114 192 56 124 150 20,-4 50 160 113 252 61 102 28 240
  gemm_int4:
    device: l40s
    rows: 428
    error: 0.059
    coefficients: launch_us=3.74 compute_efficiency=0.705 memory_efficiency=0.863 knee=0.155 wave_rounding=0.283 block_us=1.72 core_load_gbs=35.9 smallest_tile=26.7 split_us=2.45 unsplit_share=0.273 dequantise_ops=1.56 output_passes=0.0417 cache_share=0.255 cache_speedup=1.05 replay_us=0.621 host_floor_us=0.887
    range: 0 80 80 170 130 160 160 300
    correction: 16 44 98 117 225 28 54 42 225,-34 1 96 106 204 49 62 33 225,-13 82 80 159 203 64 88 48 225,13 31 154 90 234 18 121 150 87,-12 56 160 80 249 46 43 64 225
  prefill_bf16:
    device: l40s
    rows: 2514
    error: 0.039
    coefficients: launch_us=1.38 compute_efficiency=0.812 memory_efficiency=1 knee=0.378 wave_rounding=0.441 block_us=3.59 softmax_ops=62.6 head_packing=0.144 key_padding=126 smallest_tile=28.6 chain_share=0.348 token_us=0.0829 input_passes=1.32 output_passes=0.0126 cache_share=0.997 cache_speedup=5.11 replay_us=1.1 host_floor_us=8.3
    range: 40 0 50 10 0 120 140 80 236 66 60 140
    correction: 46 40 71 126 66 38 120 151 130 105 96 120 26,-25 69 59 133 13 60 140 61 115 260 114 98 36,22 140 50 236 47 44 140 56 150 70 114 120 21,-11 140 2 181 19 29 120 48 150 64 114 120 22,-11 137 77 181 10 45 120 64 150 40 114 120 44,-22 56 35 146 51 0 140 91 123 37 35 31 43,15 99 16 144 29 15 140 96 105 24 41 120 50,-24 64 0 77 31 0 132 39 51 247 50 109 60,-33 61 57 155 66 52 131 15 79 53 114 105 27,18 44 77 123 14 46 120 19 150 309 114 120 28,15 79 80 236 50 55 133 173 59 41 114 120 60,-8 101 64 194 16 30 140 37 39 44 114 108 33,-4 119 40 217 66 41 140 180 39 118 34 81 24,22 70 76 194 59 0 140 26 73 223 57 77 36,-15 82 68 162 66 40 130 15 143 292 114 56 19,-9 40 80 171 43 29 140 128 49 36 114 37 35,3 69 31 123 38 60 140 180 150 246 33 114 39,27 58 25 106 22 19 120 15 74 32 114 80 50,-13 70 80 149 10 37 125 32 144 309 20 108 60,-37 41 4 81 29 27 140 30 150 40 114 120 26,9 73 36 169 38 0 140 123 150 17 42 21 60,-3 121 39 167 10 24 140 154 99 34 76 34 33
  prefill_fp8:
    device: l40s
    rows: 2486
    error: 0.066
    coefficients: launch_us=2.55 compute_efficiency=0.231 memory_efficiency=1 knee=0.339 wave_rounding=0.849 block_us=0.097 softmax_ops=4.53 head_packing=0.985 key_padding=62.4 smallest_tile=126 chain_share=1.07 token_us=0.0418 input_passes=1.56 output_passes=0.0102 cache_share=0.856 cache_speedup=2.34 replay_us=2.24 host_floor_us=4.71
    range: 40 0 50 10 0 120 140 80 232 66 60 140
    correction: -12 129 53 186 10 60 120 79 150 36 114 101 59,22 99 18 145 28 39 120 45 132 76 72 96 52,-23 64 24 113 25 36 120 21 150 117 114 72 50,45 43 34 84 10 19 140 26 150 93 114 120 31,10 140 48 232 66 22 131 57 72 117 74 57 60,-5 104 75 190 34 1 140 36 148 303 83 120 51,19 40 80 139 34 10 126 94 149 150 38 22 60,-78 112 0 118 10 22 140 71 31 39 41 110 46,47 92 21 136 23 4 120 38 74 15 66 120 36,-12 86 73 195 20 60 136 20 28 97 114 90 58,28 56 80 204 65 29 140 41 86 40 55 76 35,22 118 80 232 51 46 140 40 55 40 114 102 39,-27 69 19 144 55 0 128 87 61 30 41 26 60,12 81 37 159 44 34 133 180 83 15 37 51 27,16 121 23 156 10 0 120 39 150 15 114 76 42,-14 130 42 155 10 52 128 180 150 39 79 59 60,-22 66 69 179 56 49 120 170 29 28 22 28 27
  decode_bf16:
    device: l40s
    rows: 2583
    error: 0.068
    coefficients: launch_us=2.72 memory_efficiency=0.811 knee=0.761 wave_rounding=0.223 block_us=3.57 key_ns=15.8 head_padding=66.7 group_share=0.00079 key_padding=55.5 chain_share=0.831 split_keys=447 split_us=3.47 unsplit_share=0.0378 ungrouped_unsplit_share=1 token_us=0.0428 output_passes=0.582 cache_share=0.965 cache_speedup=8 replay_us=2.43 host_floor_us=1.59
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: 35 46 47 145 19 38 125 134 33 208 31 66 60,-30 109 5 184 15 36 140 35 188 62 75 61 46,24 51 67 173 30 30 120 44 68 96 44 69 49,-39 40 122 166 0 33 131 171 236 170 15 120 20,27 57 29 139 12 32 124 225 20 169 18 57 60,-63 57 56 187 19 0 129 103 74 330 59 15 24,27 116 37 223 12 43 140 106 74 15 75 120 58,16 170 10 255 30 21 131 160 219 20 45 77 60,-28 83 93 238 2 25 120 58 36 15 75 120 48,23 52 93 207 0 12 120 36 42 155 55 63 33,18 66 71 251 19 49 133 99 68 15 75 120 60,-11 170 3 269 0 17 120 209 240 80 31 66 57,-19 69 71 178 0 60 140 16 43 330 15 101 56,-30 46 70 184 1 0 129 225 15 53 75 120 25,-28 49 138 252 24 0 140 28 55 330 44 39 28,28 63 57 133 26 9 129 91 56 175 62 15 25,36 40 21 130 8 59 130 195 15 330 15 90 20,-19 78 17 141 22 33 120 17 179 67 59 98 41,9 53 115 221 13 46 133 67 169 330 16 20 60,15 85 64 229 0 60 140 36 21 320 25 66 32,-50 154 50 264 22 0 120 53 19 65 36 15 44,-9 98 44 220 17 38 140 20 59 330 37 50 23
  decode_fp8:
    device: l40s
    rows: 2417
    error: 0.114
    coefficients: launch_us=3.97 memory_efficiency=0.765 knee=0.654 wave_rounding=0.0933 block_us=1.87 key_ns=6.36 head_padding=1.65 group_share=0.264 key_padding=126 chain_share=0.91 split_keys=131 split_us=2.15 unsplit_share=0.00733 ungrouped_unsplit_share=0.00954 token_us=0.0228 output_passes=0.242 cache_share=0.997 cache_speedup=5.67 replay_us=4.31 host_floor_us=0.627
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: -31 99 0 138 0 38 120 225 117 118 17 120 54,35 51 32 153 12 55 140 103 71 124 19 120 33,-12 150 136 300 0 8 120 225 215 261 17 120 58,21 150 11 227 0 24 140 132 240 28 41 54 43,67 105 118 283 16 0 120 103 52 42 27 120 23,-43 108 76 238 0 60 135 225 240 330 51 15 60,-16 64 46 182 3 24 140 179 65 83 26 28 30,13 75 39 179 3 60 138 36 133 111 68 110 60,-11 95 62 237 14 18 120 35 119 98 75 37 33,22 46 101 205 22 55 128 65 23 223 23 81 60,-19 40 79 178 19 0 120 156 15 259 41 90 49,-11 148 65 271 12 45 127 103 117 15 40 120 60,42 98 66 224 0 60 120 43 24 88 75 81 40,-5 66 82 238 18 19 120 225 240 38 23 104 37,9 45 113 238 30 10 133 42 32 38 75 40 60,8 115 69 263 8 30 130 82 240 15 75 84 60,22 40 91 176 7 26 120 222 15 172 17 47 50,10 69 50 175 30 60 140 225 19 111 75 120 60,-20 53 140 267 7 60 120 50 240 178 23 90 32,-13 68 25 165 30 52 129 225 36 64 38 86 60,11 46 25 209 30 0 140 225 110 52 24 92 26
  encoder_bf16:
    device: l40s
    rows: 5000
    error: 0.061
    coefficients: launch_us=1.45 compute_efficiency=0.991 memory_efficiency=0.699 knee=0.104 wave_rounding=0.709 block_us=2.27 softmax_ops=6.45 head_padding=0.688 key_padding=1.56 row_padding=67.8 smallest_tile=127 chain_share=0.94 output_passes=0.047 cache_share=0.954 cache_speedup=8 replay_us=1.56 host_floor_us=6.48
    range: 37 0 37 480 160 110 219 506
    correction: 30 37 110 124 480 80 184 85 15,16 133 91 215 493 47 195 37 30,-18 57 4 80 506 37 195 295 15,-9 142 18 163 480 52 195 36 24,-5 113 2 173 506 141 195 32 19,25 44 103 155 480 26 195 303 15,5 125 55 150 495 185 63 39 17,-15 61 44 112 480 21 110 303 21,-5 63 110 168 501 214 195 15 59,6 66 47 137 486 192 63 15 31,-8 67 5 127 506 92 77 28 31,-23 56 109 194 499 15 147 103 23,3 160 40 201 488 138 16 303 41,-6 114 110 192 480 22 195 17 69,13 37 81 122 506 15 174 19 28,5 91 84 181 491 211 26 15 32,-5 99 32 135 480 15 195 231 69,2 100 65 168 485 26 159 303 36
  experts_bf16:
    device: l40s
    rows: 1559
    error: 0.049
    coefficients: launch_us=4 compute_efficiency=0.782 memory_efficiency=0.798 knee=0.546 row_padding=126 depth_padding=66.3 row_ns=1.15 input_passes=5.71 intermediate_passes=5.5 output_passes=0.109 combine_passes=0.827 sort_ns=7.35 expert_ns=1.07 cache_share=0.989 cache_speedup=4.65 router_ns=0.221 replay_us=2.61 host_floor_us=24.8
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: -15 35 -50 234 130 0 14 59 245 78 110 55 60,11 58 78 230 121 30 20 72 229 56 150 53 44,-19 125 86 220 136 0 11 40 37 47 150 53 60,7 100 106 245 82 19 9 240 100 32 150 75 60,-25 100 92 252 140 6 0 97 15 29 64 59 32,53 82 70 247 140 3 19 106 20 78 29 19 60,8 31 -20 220 105 30 5 240 311 16 150 30 60,-36 0 -39 220 83 4 0 29 312 65 17 67 47,-15 92 73 221 96 24 20 137 20 78 150 19 28,-10 55 19 238 80 30 0 15 315 37 150 65 45,27 134 91 251 60 30 17 41 41 51 103 48 60,38 75 46 252 140 30 20 240 19 73 16 50 25,14 44 0 221 88 30 20 240 15 78 113 75 26,-12 29 29 220 137 21 20 178 48 64 90 30 38,-10 140 84 245 112 9 0 95 233 33 38 26 27,31 18 -10 251 131 15 20 29 28 33 39 39 32,9 89 13 252 122 0 20 59 21 49 113 70 23,31 31 -13 231 63 0 18 240 315 15 15 75 60,-12 85 -34 232 60 0 10 77 103 49 66 61 60
  experts_fp8:
    device: l40s
    rows: 1441
    error: 0.071
    coefficients: launch_us=4 compute_efficiency=0.953 memory_efficiency=0.736 knee=0.522 row_padding=78.9 depth_padding=24.1 row_ns=0.665 input_passes=8.11 intermediate_passes=7.96 output_passes=0.108 combine_passes=1.58 sort_ns=3.16 expert_ns=0.382 cache_share=0.975 cache_speedup=2.33 router_ns=0.103 replay_us=2 host_floor_us=25.9
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: 30 76 66 237 140 18 20 52 46 50 36 75 49,-6 101 -26 222 103 3 0 162 235 78 150 48 25,29 88 81 248 73 24 6 172 34 15 77 75 60,26 13 0 223 91 13 20 118 16 78 107 36 26,-17 118 83 220 129 16 17 34 42 32 150 37 60,21 93 62 228 60 30 1 34 315 22 100 55 60,22 135 116 247 68 26 7 27 82 78 118 29 60,-52 3 -43 224 86 0 5 21 209 78 21 15 60,-18 123 89 243 128 4 0 40 16 61 40 75 34,-14 58 -18 251 60 5 14 43 43 64 124 35 60,17 1 -55 252 131 25 0 40 315 62 20 40 48,43 123 78 232 61 0 5 132 289 15 15 75 60,44 17 32 232 62 0 14 140 129 15 16 75 60
  experts_fp8_block:
    device: l40s
    rows: 1852
    error: 0.049
    coefficients: launch_us=4 compute_efficiency=0.707 memory_efficiency=0.749 knee=0.367 row_padding=26.2 depth_padding=20 row_ns=2.27 input_passes=9.47 intermediate_passes=6.63 output_passes=0.0719 combine_passes=1.98 sort_ns=0.393 expert_ns=0.45 cache_share=1 cache_speedup=2.42 router_ns=0.197 replay_us=3.18 host_floor_us=27.8
    range: 0 -70 220 70 0 0 140 120 256 140 30 20
    correction: -8 65 -6 256 81 7 0 131 60 60 135 75 27,13 87 12 222 70 28 20 107 120 63 135 53 39,11 10 28 240 140 30 9 165 315 39 65 19 60,-39 0 -59 256 76 1 0 70 315 84 28 75 33,-21 119 119 222 97 26 11 20 118 33 135 75 60,27 136 93 256 101 30 6 240 47 25 25 43 60,-9 22 29 220 120 30 20 113 33 84 135 75 57,-11 140 120 239 107 0 0 149 87 84 27 22 36,-17 111 52 236 112 30 14 43 25 36 27 38 60,15 72 70 223 91 30 0 82 54 59 135 55 46,18 102 68 250 133 30 0 35 28 81 38 31 32,-22 109 88 242 134 19 0 236 15 65 28 37 36
  experts_int4:
    device: l40s
    rows: 148
    error: 0.06
    coefficients: launch_us=6.13 compute_efficiency=0.741 memory_efficiency=0.756 knee=0.216 row_padding=22.3 depth_padding=70.2 dequantise_ops=2.9 row_ns=1.02 input_passes=6.8 intermediate_passes=4.27 output_passes=0.114 combine_passes=1.02 sort_ns=19.2 expert_ns=1.17 cache_share=0.981 cache_speedup=4.2 router_ns=0.224 replay_us=2.63 host_floor_us=36.7
    range: 0 -56 256 80 0 0 140 84 256 110 30 20
  collective_all_gather:
    device: l40s
    rows: 45
    error: 0.084
    coefficients: launch_us=4.53 step_us=0.848 link_efficiency=0.612 rate_at_4=0.253 rate_at_8=0.0613 eager_rate=0.667 bulk_us=8.4 bulk_step_us=5.29 host_floor_us=7.36
    range: 110 20 290 60
  collective_all_reduce:
    device: l40s
    rows: 45
    error: 0.063
    coefficients: launch_us=4.33 step_us=1.01 link_efficiency=0.627 rate_at_4=0.267 rate_at_8=0.0736 eager_rate=0.693 bulk_us=7.11 bulk_step_us=3.46 host_floor_us=2.4
    range: 110 20 290 60
  collective_all_to_all:
    device: l40s
    rows: 45
    error: 0.082
    coefficients: launch_us=4.48 step_us=0.288 link_efficiency=0.704 rate_at_4=0.208 rate_at_8=0.0537 eager_rate=0.45 bulk_us=3.58 bulk_step_us=12 host_floor_us=9.27
    range: 110 20 290 60
    correction: -41 283 60 45 20,28 172 60 29 26,-25 189 37 27 27
  collective_engine:
    device: l40s
    rows: 47
    error: 0.063
    coefficients: launch_us=2.56 step_us=1.41 link_efficiency=0.594 rate_at_4=0.197 rate_at_8=0.104 eager_rate=0.999 bulk_step_us=1.51 host_floor_us=1.48
    range: 110 20 300 60
    correction: -20 165 60 47 25
  collective_reduce_scatter:
    device: l40s
    rows: 45
    error: 0.09
    coefficients: launch_us=4.88 step_us=0.863 link_efficiency=0.589 rate_at_4=0.276 rate_at_8=0.0834 eager_rate=0.602 bulk_us=4.9 bulk_step_us=8.41 host_floor_us=4.96
    range: 110 20 290 60
    correction: 26 175 60 38 20
