schema_version: 1
id: h200-sxm
name: NVIDIA H200 SXM
platform: cuda
features: [hopper]
memory_gib: 140.4
reserved_memory_gib: 0.6
memory_bw_gbs: 4800
bf16_tflops: 989
fp8_tflops: 1979
int8_tops: 1979
fp32_tflops: 67
tdp_w: 700
cores: 132
l2_mib: 60
topology: switched
scale_up_gbs: 450
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 143771 MiB in public nvidia-smi logs
  reserved_memory_gib: CUDA reports 139.8 GiB in public runtime logs
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w fp32_tflops: Stas Bekman, ml-engineering
  cores l2_mib: public runtime logs (others give 50 MiB of L2)
  scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/h200_sxm.yaml
fits:
  gemm_bf16:
    device: h200-sxm
    rows: 1735
    error: 0.045
    coefficients: launch_us=2.11 compute_efficiency=0.846 memory_efficiency=0.861 knee=0.294 wave_rounding=0.0105 block_us=0.261 core_load_gbs=500 smallest_tile=64.3 split_us=3.43 unsplit_share=0.0259 output_passes=0.442 cache_speedup=1 replay_us=0.59 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 4 32 115 118 229 120 150 150 36,-1 33 98 122 225 216 90 113 240,-19 82 142 141 279 31 46 150 72,8 104 158 113 285 137 53 150 30,-3 72 112 160 271 255 106 21 150,-8 104 107 122 231 29 30 66 240,7 57 115 135 230 66 24 32 240,17 147 138 137 267 42 116 150 53,-10 14 80 113 185 99 16 113 165,17 78 110 109 269 15 25 57 145,-18 22 121 82 209 94 144 27 18,-7 79 126 123 236 29 111 142 21,4 83 126 91 215 83 91 150 19,16 98 88 119 199 20 21 73 240
  gemm_fp8:
    device: h200-sxm
    rows: 1636
    error: 0.072
    coefficients: launch_us=4.49 compute_efficiency=0.853 memory_efficiency=0.77 knee=0.101 wave_rounding=0.417 block_us=3.98 core_load_gbs=73.2 smallest_tile=20.1 split_us=0.292 unsplit_share=0.607 input_passes=3.7 output_passes=0.0672 row_ns=0.0483 cache_speedup=1 replay_us=0.634 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 58 131 90 87 177 94 150 51 68,-19 10 84 103 185 90 127 54 78,-43 149 80 156 229 84 99 52 92,53 76 86 147 233 22 40 150 106,-35 130 160 85 256 105 53 43 75,21 22 160 80 243 57 106 86 31,17 116 131 160 298 18 31 140 82,-6 99 153 108 274 255 72 81 83,10 70 149 115 279 37 31 31 232,26 127 146 149 300 101 150 41 25,-27 58 125 80 299 102 15 83 117,10 0 117 137 264 114 22 150 24,25 95 132 134 267 33 150 29 16,22 48 160 160 250 15 86 145 60
  gemm_fp8_block:
    device: h200-sxm
    rows: 1629
    error: 0.112
    coefficients: launch_us=3.41 compute_efficiency=0.69 memory_efficiency=0.867 knee=0.201 wave_rounding=0.399 block_us=1.86 core_load_gbs=101 smallest_tile=29.1 split_us=0.1 unsplit_share=0.66 input_passes=1.14 output_passes=0.114 row_ns=0.395 cache_speedup=1 replay_us=0.602 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 34 3 160 80 243 126 150 61 31,-18 45 89 80 163 79 150 143 86,-10 15 134 141 284 134 20 134 149,28 108 107 80 177 31 27 83 240,-21 133 160 80 247 45 150 140 52,15 150 140 158 294 85 41 105 240,27 8 115 135 250 31 25 65 46,34 79 139 90 238 15 15 150 240,-12 65 124 160 282 68 15 20 212,18 51 113 119 228 18 22 32 215
  prefill_bf16:
    device: h200-sxm
    rows: 2537
    error: 0.054
    coefficients: launch_us=4.2 compute_efficiency=1 memory_efficiency=0.922 knee=0.319 wave_rounding=0.0648 block_us=3.72 softmax_ops=15.6 head_packing=0.942 key_padding=60.6 smallest_tile=50.8 chain_share=0.702 token_us=0.101 input_passes=2.46 output_passes=0.136 cache_share=0.287 cache_speedup=1.51 replay_us=5.15 host_floor_us=5.67
    range: 40 0 50 10 0 120 140 80 236 66 60 140
    correction: 35 69 61 166 36 3 120 110 150 90 32 17 22,-33 73 56 177 51 0 140 91 134 284 34 30 28,37 80 59 172 32 13 140 71 150 84 18 21 21,19 40 40 111 58 53 120 180 125 42 114 63 29,-21 48 31 59 10 37 140 70 150 309 63 71 58,-19 54 59 206 10 41 125 180 150 131 68 15 53,-12 125 22 178 17 26 128 30 104 90 33 30 60,4 124 35 230 35 42 140 158 41 309 114 120 32,21 105 14 133 14 28 120 88 59 56 40 85 25,18 40 80 181 66 14 120 110 150 110 50 21 32,-6 89 33 191 66 0 140 180 51 31 89 98 53,13 61 71 174 55 51 140 69 150 22 43 73 40,6 40 49 117 40 3 125 87 106 27 98 120 55,9 104 34 158 23 0 127 49 27 24 114 69 59,-22 80 80 188 15 22 124 35 150 126 33 28 60,11 140 1 227 64 14 140 49 150 42 114 120 29,-8 93 38 215 66 11 134 64 97 25 37 92 60,13 70 80 217 59 14 120 103 131 182 40 18 41,-6 52 27 144 60 56 140 180 150 27 114 97 26,10 56 52 158 34 44 140 25 71 309 38 69 24,-18 40 30 56 11 0 140 108 150 83 56 34 31,19 41 41 88 13 37 120 176 110 29 57 58 42
  prefill_fp8:
    device: h200-sxm
    rows: 2463
    error: 0.066
    coefficients: launch_us=4.57 compute_efficiency=0.378 memory_efficiency=0.588 knee=0.305 wave_rounding=0.208 block_us=0.669 softmax_ops=6.55 head_packing=1 key_padding=350 smallest_tile=38 chain_share=0.885 token_us=0.132 input_passes=3.18 output_passes=0.422 cache_share=0.402 cache_speedup=1.09 replay_us=6.55 host_floor_us=2.79
    range: 40 0 56 10 0 120 140 80 236 66 60 140
    correction: -44 80 55 199 64 0 140 77 150 199 38 31 39,33 72 65 172 35 9 131 126 150 78 25 22 60,-17 74 76 186 37 48 120 60 77 300 114 30 35,15 44 23 117 51 52 140 129 76 30 81 72 56,21 40 80 174 53 30 140 136 140 37 36 62 50,-16 67 39 134 29 0 124 15 150 98 114 115 60,23 56 80 169 32 0 120 180 150 158 20 16 20,-4 109 47 194 36 33 124 180 81 249 19 120 56,-25 73 39 142 40 3 140 180 73 147 17 15 32,16 90 29 158 35 0 140 60 38 22 110 49 50,-33 113 0 110 10 25 140 35 16 300 22 105 60,36 67 44 162 18 0 140 121 150 76 15 15 40,-21 78 72 143 13 14 120 59 59 300 29 26 41,-15 40 4 56 10 0 137 86 150 53 75 38 59,38 40 79 152 61 0 120 22 132 300 50 32 31,27 66 62 181 58 19 120 133 150 145 15 16 28,-13 58 62 161 38 60 120 180 111 27 58 75 28,19 101 0 136 28 15 120 180 35 19 30 120 36,-14 124 3 145 38 42 140 180 28 25 39 71 32,-7 136 43 162 19 37 126 42 77 300 18 57 60
  decode_bf16:
    device: h200-sxm
    rows: 2522
    error: 0.028
    coefficients: launch_us=3.24 memory_efficiency=1 knee=0.773 wave_rounding=1 block_us=2.34 key_ns=5.79 head_padding=7.87 group_share=0.000893 key_padding=143 chain_share=3.3 split_keys=142 split_us=3.07 unsplit_share=0.0125 ungrouped_unsplit_share=0.0113 token_us=1.23 output_passes=1.87 cache_share=0.702 cache_speedup=1.13 replay_us=3.28 host_floor_us=0.936
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: -21 76 131 288 6 45 140 225 70 67 69 120 46,13 40 96 204 17 24 140 112 26 318 22 120 52,10 88 82 246 30 49 140 225 81 31 67 120 55,-17 104 4 169 26 60 125 41 240 60 75 95 60,39 48 88 220 0 52 129 118 15 330 16 120 25,-15 66 72 172 23 33 124 88 15 330 41 120 57,-5 165 78 300 16 11 123 62 239 151 32 69 54,11 115 50 230 0 0 123 77 32 153 75 100 60,-17 40 136 232 2 48 121 49 82 70 39 120 51,8 49 118 246 30 29 140 37 240 160 31 120 27,-20 170 19 257 9 26 122 33 22 25 75 120 60,-18 103 64 232 17 20 140 220 39 16 68 74 43,-8 72 140 271 28 6 120 225 24 330 75 112 24,-5 67 0 103 0 36 140 131 139 105 56 120 51,31 170 0 242 8 25 120 198 20 64 75 120 26,10 82 30 154 4 0 120 15 240 192 75 80 33,-3 170 5 248 3 30 140 147 116 309 30 47 29,4 40 52 167 0 5 140 104 35 286 54 88 24,-5 92 99 222 30 60 120 15 185 330 67 116 37,14 92 110 260 23 60 120 223 15 281 15 79 55
  decode_fp8:
    device: h200-sxm
    rows: 2478
    error: 0.039
    coefficients: launch_us=2.16 memory_efficiency=0.776 knee=0.972 wave_rounding=1 block_us=2.03 key_ns=4.55 head_padding=67.7 group_share=0.0005 key_padding=211 chain_share=7.54 split_keys=254 split_us=2.07 unsplit_share=0.00705 ungrouped_unsplit_share=0.00456 token_us=1.69 output_passes=3.1 cache_speedup=1 replay_us=1.8 host_floor_us=0.626
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: 25 72 107 250 30 0 140 29 83 81 75 120 24,21 122 46 227 3 0 120 159 33 39 58 120 38,-8 55 130 245 5 60 121 182 240 292 62 99 59,20 47 87 231 0 46 129 167 15 183 30 120 27,-13 170 37 293 20 24 140 209 76 74 63 78 29,13 100 58 234 9 15 130 225 15 103 56 120 22,-10 103 3 166 12 57 140 40 111 102 75 111 40,-29 40 137 235 0 60 120 81 66 104 45 120 58,10 79 33 172 0 2 128 24 65 314 38 83 60,21 41 106 201 22 46 132 93 17 330 15 120 60,18 88 105 252 23 25 120 31 73 17 75 83 54,6 166 0 220 25 60 140 225 96 63 75 93 33,20 44 110 206 30 0 140 17 56 242 43 95 22,-8 80 77 198 25 31 120 172 16 79 55 120 23,-18 154 21 264 8 28 138 225 54 17 75 65 60,9 124 65 273 15 40 124 129 46 18 47 119 60,11 70 12 167 30 0 140 15 202 330 75 120 20,-2 80 44 184 20 15 140 95 240 330 63 99 21,5 43 49 120 28 49 135 152 31 137 66 80 55,-3 49 0 100 0 14 140 198 157 127 67 115 25,12 118 41 223 0 60 140 217 28 59 74 17 33,-16 40 140 206 0 60 128 65 125 256 30 24 60,6 40 123 163 0 25 120 225 134 131 15 45 44
  encoder_bf16:
    device: h200-sxm
    rows: 5000
    error: 0.07
    coefficients: launch_us=2.05 compute_efficiency=1 memory_efficiency=0.77 knee=0.824 wave_rounding=0.641 block_us=1.26 softmax_ops=14.4 head_padding=0.71 key_padding=337 row_padding=1.64 smallest_tile=113 chain_share=1.29 output_passes=0.133 cache_speedup=1 replay_us=3.51 host_floor_us=1.07
    range: 37 0 37 480 160 110 219 506
    correction: 16 103 46 147 484 64 81 31 47,-14 85 98 196 506 61 195 39 44,-31 47 14 61 480 27 195 303 16,32 37 86 120 499 41 60 303 23,-6 83 4 147 506 99 175 140 21,9 160 48 219 492 57 195 54 30,-13 129 0 112 497 15 195 117 58,13 111 29 137 498 45 23 58 69,3 128 43 171 480 214 195 15 65,-5 77 49 130 506 27 195 303 31,-32 57 0 148 480 15 105 180 18,-55 116 1 117 484 37 44 27 69,34 83 93 76 493 15 135 128 46,72 103 110 122 499 15 97 108 61,-6 93 58 143 498 36 59 297 47,24 144 0 145 480 15 35 70 47,-28 51 107 156 480 23 69 36 19,9 57 71 107 480 26 63 37 15,23 83 110 162 480 15 52 55 35,-3 94 69 176 481 46 51 258 52,-3 78 104 188 496 25 132 212 19
  experts_bf16:
    device: h200-sxm
    rows: 1571
    error: 0.064
    coefficients: launch_us=18.6 compute_efficiency=0.887 memory_efficiency=0.996 knee=0.501 row_padding=87.9 depth_padding=192 row_ns=3.33 input_passes=10.9 intermediate_passes=13.9 output_passes=1.95 combine_passes=0.624 sort_ns=0.449 expert_ns=0.193 cache_speedup=1 router_ns=0.572 replay_us=9.47 host_floor_us=2.42
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: 11 24 84 221 140 29 20 152 315 78 80 45 42,-7 95 90 246 81 0 0 240 315 78 140 37 24,32 81 59 243 138 30 20 50 79 78 23 42 60,-46 0 -53 220 60 3 17 32 90 64 109 75 60,-24 129 67 249 114 4 0 44 18 78 63 75 22,20 88 -10 228 67 25 10 240 149 78 59 29 60,-30 90 94 220 125 14 0 114 49 44 73 75 57,15 135 85 237 140 10 20 42 105 32 123 41 49,-10 35 23 252 140 3 20 17 265 78 86 60 31,64 90 85 231 62 0 7 240 315 15 15 75 60,10 140 17 242 121 0 0 113 61 15 60 45 44,27 16 -55 237 100 5 0 220 34 15 45 35 54,16 48 -1 220 133 14 20 240 15 64 150 75 22,19 140 120 252 134 0 18 73 89 15 17 58 58,-6 80 89 239 124 17 20 100 275 29 94 17 57,-12 132 120 236 106 0 20 240 36 76 56 53 34
  experts_fp8:
    device: h200-sxm
    rows: 1423
    error: 0.083
    coefficients: launch_us=34.7 compute_efficiency=0.213 memory_efficiency=0.126 knee=0.0896 row_padding=170 depth_padding=758 row_ns=0.712 input_passes=0.521 intermediate_passes=0.334 output_passes=0.377 combine_passes=0.247 sort_ns=0.171 expert_ns=32.7 cache_share=0.425 cache_speedup=4.22 router_ns=0.433 replay_us=9.63 host_floor_us=4.02
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: -44 104 78 245 113 9 0 71 45 78 150 75 21,31 140 80 244 124 22 20 74 66 47 64 75 18,18 36 -11 220 60 16 20 59 77 78 134 75 57,-24 96 13 252 95 8 0 85 59 57 62 31 36,25 43 24 230 82 15 10 107 151 25 23 32 60,-14 107 69 229 132 0 0 240 15 78 150 75 15,-44 0 -52 221 65 0 19 171 70 54 24 75 60,16 17 -18 220 126 0 1 26 240 62 119 18 60,-18 100 65 239 140 19 20 99 86 78 15 18 39,-54 0 -48 222 82 30 12 56 32 27 150 38 60,21 93 55 239 124 9 0 38 18 37 63 32 24,24 138 96 228 60 0 11 171 48 17 41 75 60,19 46 40 246 107 0 0 58 41 15 109 52 45,21 94 67 228 132 13 20 139 44 16 66 43 48,-6 102 60 234 98 0 12 207 315 15 150 28 38,14 45 -1 244 138 19 20 240 42 78 41 38 36,13 140 120 252 140 0 0 237 42 17 20 50 59,-9 36 -14 239 92 0 11 240 20 15 150 34 60,-13 117 47 252 61 12 20 114 25 39 134 42 31
  experts_fp8_block:
    device: h200-sxm
    rows: 1852
    error: 0.069
    coefficients: launch_us=22.6 compute_efficiency=0.416 memory_efficiency=0.905 knee=0.377 row_padding=41.6 depth_padding=599 row_ns=0.744 input_passes=11.2 intermediate_passes=0.0758 output_passes=1.36 combine_passes=0.576 sort_ns=1.47 expert_ns=0.704 cache_speedup=1 router_ns=0.867 replay_us=10 host_floor_us=4.89
    range: 0 -70 220 70 0 0 140 120 256 140 30 20
    correction: -41 98 112 233 140 27 0 116 108 84 61 38 56,29 132 86 232 90 13 16 215 175 84 36 17 60,-21 3 112 241 85 0 0 240 204 84 34 15 42,-36 0 -44 220 72 22 11 119 51 15 76 75 60,41 101 -3 232 70 24 16 59 70 84 66 75 60,-13 47 -10 256 140 10 1 37 128 82 100 31 60,14 0 35 245 122 12 20 240 315 15 20 75 40,-15 98 64 256 132 0 0 240 27 15 108 34 20,-13 120 68 220 80 26 0 240 32 48 135 75 26,14 130 95 220 140 0 9 70 84 80 60 15 48,51 1 -53 234 92 14 3 240 49 84 43 17 60,-11 96 -14 242 128 12 20 56 133 24 135 16 40,19 74 2 255 88 30 20 29 28 84 67 74 31,-14 5 -39 241 106 20 20 135 25 35 37 75 56,29 0 -70 249 127 0 0 40 80 15 106 32 49
  experts_int4:
    device: h200-sxm
    rows: 154
    error: 0.13
    coefficients: launch_us=23.3 compute_efficiency=0.303 memory_efficiency=1 knee=0.13 row_padding=16.5 depth_padding=241 dequantise_ops=2.28 row_ns=1.36 input_passes=9.61 intermediate_passes=21.1 output_passes=1.81 combine_passes=0.586 sort_ns=0.442 expert_ns=0.184 cache_speedup=1 router_ns=0.607 replay_us=9.99 host_floor_us=2.39
    range: 0 -56 256 80 0 0 140 84 256 110 30 20
  collective_all_gather:
    device: h200-sxm
    rows: 45
    error: 0.065
    coefficients: launch_us=4.58 step_us=1.11 link_efficiency=0.551 rate_at_4=1.26 rate_at_8=1.36 eager_rate=0.418 bulk_us=13 bulk_step_us=0.75 host_floor_us=2.43
    range: 110 20 290 60
    correction: -12 110 27 34 56,11 155 60 33 51
  collective_all_reduce:
    device: h200-sxm
    rows: 45
    error: 0.051
    coefficients: launch_us=4.74 step_us=0.878 link_efficiency=0.663 rate_at_4=1.18 rate_at_8=1.49 eager_rate=0.464 bulk_us=9.04 host_floor_us=4.29
    range: 110 20 290 60
    correction: -8 110 45 36 81,7 153 60 35 83
  collective_all_to_all:
    device: h200-sxm
    rows: 45
    error: 0.05
    coefficients: launch_us=7.59 step_us=0.221 link_efficiency=0.658 rate_at_4=1.07 rate_at_8=1.09 eager_rate=0.609 bulk_us=14 bulk_step_us=1.52 host_floor_us=1.74
    range: 110 20 290 60
    correction: 36 180 22 42 90,-17 110 41 72 66,13 163 20 48 31
  collective_engine:
    device: h200-sxm
    rows: 47
    error: 0.046
    coefficients: launch_us=4.23 step_us=0.0916 link_efficiency=0.739 rate_at_4=1.14 rate_at_8=1.42 eager_rate=0.712 bulk_us=55 bulk_step_us=1.06 host_floor_us=1.35
    range: 110 20 300 60
    correction: 30 186 60 43 40,-13 110 60 62 34,-5 198 20 48 26
  collective_reduce_scatter:
    device: h200-sxm
    rows: 45
    error: 0.048
    coefficients: launch_us=4.8 step_us=0.901 link_efficiency=0.509 rate_at_4=1.32 rate_at_8=1.5 eager_rate=0.523 bulk_us=7.44 bulk_step_us=0.845 host_floor_us=1.9
    range: 110 20 290 60
    correction: -9 110 20 37 74,5 142 60 44 78
