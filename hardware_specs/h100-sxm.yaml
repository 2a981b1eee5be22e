schema_version: 1
id: h100-sxm
name: NVIDIA H100 SXM
platform: cuda
features: [hopper]
memory_gib: 79.65
reserved_memory_gib: 0.46
memory_bw_gbs: 3350
bf16_tflops: 989
fp8_tflops: 1979
int8_tops: 1979
fp32_tflops: 67
tdp_w: 700
cores: 132
l2_mib: 50
topology: switched
scale_up_gbs: 450
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 81559 MiB in public nvidia-smi logs
  reserved_memory_gib: CUDA reports 79.19 GiB in public runtime logs
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops tdp_w fp32_tflops: Stas Bekman, ml-engineering
  cores l2_mib: OpenXLA target config h100_sxm
  scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/h100_sxm.yaml
fits:
  gemm_bf16:
    device: h100-sxm
    rows: 1735
    error: 0.053
    coefficients: launch_us=1.97 compute_efficiency=0.861 memory_efficiency=0.885 knee=0.236 wave_rounding=0.01 block_us=0.242 core_load_gbs=500 smallest_tile=79.9 split_us=3.33 unsplit_share=0.0597 output_passes=0.377 cache_share=0.0997 cache_speedup=1.4 replay_us=0.591 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 8 33 116 107 223 73 42 97 24,-13 21 80 127 185 255 59 70 48,-15 91 123 144 264 31 150 150 29,5 122 140 138 254 184 99 33 117,-6 46 80 160 265 251 105 25 240,-4 42 132 125 266 70 23 96 240,10 134 137 127 279 26 74 89 204,15 79 103 112 216 16 32 95 134,-9 105 108 126 273 47 41 21 240,-9 0 127 86 208 96 150 150 15,-11 82 153 141 300 19 150 150 59,5 48 128 135 245 26 150 62 95,15 98 86 93 178 22 24 126 172,-6 74 125 112 233 55 52 23 19
  gemm_fp8:
    device: h100-sxm
    rows: 1636
    error: 0.072
    coefficients: launch_us=4.39 compute_efficiency=0.716 memory_efficiency=0.84 knee=0.0223 wave_rounding=0.359 block_us=3.46 core_load_gbs=63.8 smallest_tile=14.3 split_us=0.803 unsplit_share=0.358 input_passes=2.64 output_passes=0.105 row_ns=0.231 cache_speedup=1 replay_us=0.651 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 59 135 92 85 178 102 150 53 64,-20 33 88 107 194 55 150 49 57,-15 146 160 80 245 122 150 105 42,50 75 80 160 193 15 142 95 113,28 116 146 160 300 82 36 75 240,-14 82 120 124 243 30 72 48 43,-35 150 80 149 227 80 56 41 231,8 98 160 114 238 187 75 15 94,-22 147 158 101 267 46 122 150 31,-15 76 121 150 263 31 16 150 240,15 76 80 160 220 32 150 98 117,-15 113 160 85 236 59 41 77 211,-9 8 144 146 300 76 48 149 55
  gemm_fp8_block:
    device: h100-sxm
    rows: 1629
    error: 0.103
    coefficients: launch_us=3.38 compute_efficiency=0.722 memory_efficiency=0.903 wave_rounding=0.329 block_us=1.91 core_load_gbs=96.8 smallest_tile=50.3 split_us=0.1 unsplit_share=0.605 input_passes=1.13 output_passes=0.0859 row_ns=0.262 cache_speedup=1 replay_us=0.602 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 25 49 160 80 242 78 99 67 28,53 114 103 86 189 25 16 44 240,-13 22 80 104 160 255 92 150 82,-18 136 160 80 250 65 132 102 62,16 103 119 80 219 27 25 150 240,-8 32 123 150 295 61 32 150 240,7 10 134 92 237 136 150 81 20,21 2 112 130 239 39 21 150 51,15 147 160 137 300 70 94 79 54,11 52 113 122 255 18 34 51 240,39 81 129 138 266 17 45 150 15,-22 82 124 157 300 37 15 78 240,-12 30 125 83 190 40 41 29 240
  prefill_bf16:
    device: h100-sxm
    rows: 2537
    error: 0.059
    coefficients: launch_us=4.28 compute_efficiency=1 memory_efficiency=1 knee=0.299 wave_rounding=0.0664 block_us=3.88 softmax_ops=15 head_packing=0.945 key_padding=42.9 smallest_tile=32.2 chain_share=0.726 token_us=0.0983 input_passes=2.13 output_passes=0.117 cache_share=0.347 cache_speedup=1.75 replay_us=5.32 host_floor_us=4.62
    range: 40 0 50 10 0 120 140 80 236 66 60 140
    correction: 30 68 52 157 38 3 120 120 150 81 32 22 22,-26 70 35 169 54 4 140 93 103 309 47 27 29,34 81 53 165 32 14 140 77 150 102 17 20 17,17 67 0 108 25 49 120 180 131 64 114 62 23,-18 50 28 51 10 34 140 75 150 283 53 100 60,-22 40 67 210 10 41 120 175 150 166 80 15 56,14 62 79 187 46 49 120 18 150 34 86 67 57,14 140 31 236 66 36 140 44 150 53 114 120 34,19 105 14 133 14 1 120 66 53 66 36 120 32,15 102 41 164 24 44 126 20 35 44 34 110 60,-9 118 49 156 20 23 124 109 150 97 35 25 60,12 58 73 172 56 36 139 107 150 20 35 77 60,-5 123 32 221 65 18 122 180 150 166 15 64 59,-20 81 80 184 12 25 123 35 61 248 36 34 60,16 81 52 158 21 0 140 70 112 21 78 26 31,7 107 65 167 28 0 120 170 28 309 25 106 55,-15 88 80 220 46 0 140 154 67 309 25 17 35,10 98 28 153 21 20 120 180 17 20 114 40 38,11 59 38 120 43 49 140 180 44 21 114 120 52,-44 113 0 121 10 12 124 38 24 26 20 120 60
  prefill_fp8:
    device: h100-sxm
    rows: 2463
    error: 0.069
    coefficients: launch_us=4.61 compute_efficiency=0.382 memory_efficiency=0.65 knee=0.314 wave_rounding=0.198 block_us=0.743 softmax_ops=6.3 head_packing=1 key_padding=359 smallest_tile=35.1 chain_share=0.893 token_us=0.139 input_passes=2.63 output_passes=0.236 cache_share=0.351 cache_speedup=1.2 replay_us=6.66 host_floor_us=2.79
    range: 40 0 56 10 0 120 140 80 236 66 60 140
    correction: -39 87 53 203 65 0 140 77 145 213 43 32 42,39 66 70 170 34 6 123 130 150 75 23 26 60,-16 77 77 215 55 49 120 54 150 248 44 27 34,18 50 28 120 52 60 137 44 64 24 114 63 60,21 41 78 174 54 30 140 180 133 41 15 70 58,-17 70 63 129 10 21 120 49 73 92 114 85 53,40 87 49 154 19 0 140 115 150 52 15 16 46,-15 98 80 192 17 30 120 124 150 141 42 36 38,39 40 62 167 66 0 120 23 150 156 82 35 27,-22 71 47 155 38 0 140 180 81 268 18 16 24,-33 111 0 102 10 22 137 35 17 300 22 120 60,17 93 36 165 29 18 140 41 67 85 29 30 35,24 71 72 205 60 17 120 106 150 208 28 19 23,-21 66 79 201 57 0 140 49 65 72 53 15 41,-18 62 72 155 26 60 120 78 58 26 114 89 29,-10 102 0 144 46 22 140 180 150 15 66 49 29,6 70 80 167 32 0 120 130 150 136 21 72 60,16 104 0 134 28 38 120 180 43 21 30 120 30,13 48 28 105 34 29 140 20 150 300 114 18 39,-9 55 18 133 34 1 121 32 61 300 75 62 60
  decode_bf16:
    device: h100-sxm
    rows: 2522
    error: 0.031
    coefficients: launch_us=3.43 memory_efficiency=1 knee=0.864 wave_rounding=1 block_us=2.07 key_ns=6.87 head_padding=4.88 group_share=0.00151 key_padding=160 chain_share=2.48 split_keys=159 split_us=3.2 unsplit_share=0.0117 ungrouped_unsplit_share=0.00728 token_us=1.2 output_passes=1.16 cache_share=0.844 cache_speedup=1.79 replay_us=3.55 host_floor_us=1.08
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: -26 75 140 281 9 17 130 39 94 56 59 120 60,16 50 98 216 16 41 140 126 28 101 29 120 58,-17 103 5 176 24 60 127 35 209 55 75 98 60,8 121 57 249 15 7 140 73 87 24 75 120 60,-9 167 130 300 10 14 124 147 110 83 75 69 60,-17 64 71 176 21 37 120 83 15 330 43 120 54,27 53 87 190 0 47 120 100 15 330 15 120 53,-6 55 0 104 0 60 140 102 47 188 43 120 55,10 115 49 206 3 0 130 225 39 44 51 69 60,34 170 0 224 1 31 120 73 22 34 53 120 29,-18 170 12 256 1 23 127 209 27 35 59 80 60,-11 40 109 231 0 46 136 79 26 317 21 120 60,-19 94 59 229 24 16 140 53 40 15 59 86 49,4 98 55 230 30 35 132 89 20 285 71 120 58,14 63 113 263 30 49 125 49 15 210 18 120 60,17 82 12 157 6 4 120 15 203 87 30 62 47,9 88 102 239 30 60 140 225 240 28 15 97 33
  decode_fp8:
    device: h100-sxm
    rows: 2478
    error: 0.035
    coefficients: launch_us=3.2 memory_efficiency=0.971 knee=0.822 wave_rounding=1 block_us=2.04 key_ns=5.6 head_padding=26.1 group_share=0.0005 key_padding=202 chain_share=4.39 split_keys=254 split_us=2.1 unsplit_share=0.0104 ungrouped_unsplit_share=0.0055 token_us=1.45 output_passes=2.35 cache_speedup=1 replay_us=3.09 host_floor_us=0.965
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: 19 67 98 235 17 14 140 123 42 69 75 78 37,17 110 49 221 2 0 120 225 30 36 53 118 50,-8 40 137 221 21 47 120 113 234 330 75 120 28,-12 164 18 300 22 18 140 113 240 99 69 67 27,7 113 58 203 20 0 130 186 16 187 51 120 59,-12 71 75 208 21 35 123 218 18 75 32 105 60,15 89 99 247 18 51 120 210 45 22 39 107 57,-11 104 1 172 14 60 130 35 228 46 75 103 60,8 105 68 264 7 9 133 140 35 15 75 111 60,-28 49 116 231 2 60 132 65 30 104 30 120 60,16 72 112 251 8 0 140 15 240 330 75 120 19,-6 98 106 275 30 18 140 29 202 330 57 85 38,13 82 25 191 0 4 120 28 45 113 51 64 40,-26 170 26 269 6 24 140 21 18 299 75 45 43,7 170 0 226 11 0 140 85 134 57 55 120 54,14 40 96 181 11 5 133 73 28 67 37 117 60,-8 40 64 186 0 60 140 75 26 315 68 28 55,-6 70 81 226 8 16 140 225 160 35 33 53 20,-4 40 0 109 15 28 140 86 49 270 69 120 44,-11 40 134 231 30 28 120 163 17 330 30 120 34,3 56 78 189 0 32 120 72 240 317 37 42 30,10 82 121 259 30 11 120 18 40 290 28 120 44
  encoder_bf16:
    device: h100-sxm
    rows: 5000
    error: 0.071
    coefficients: launch_us=2.07 compute_efficiency=1 memory_efficiency=0.81 knee=0.396 wave_rounding=0.687 block_us=0.395 softmax_ops=13.8 head_padding=0.845 key_padding=430 row_padding=1.46 smallest_tile=114 chain_share=1.28 output_passes=0.158 cache_speedup=1 replay_us=3.31 host_floor_us=1.05
    range: 37 0 37 480 160 110 219 506
    correction: -15 91 101 192 506 65 195 40 23,14 102 37 142 483 57 113 55 32,-31 49 11 37 480 29 195 299 15,29 37 86 111 498 39 57 303 23,9 140 18 151 487 214 36 82 23,-14 70 1 80 502 15 195 303 23,12 160 77 219 488 47 93 52 27,-23 129 6 97 503 15 195 102 69,21 109 32 141 504 26 67 15 69,-15 92 47 210 496 15 92 104 37,-43 109 0 107 489 21 41 44 54,75 103 110 116 500 15 110 100 69,-38 122 0 122 486 40 195 18 65,-2 111 68 188 506 88 93 225 54,-32 46 106 152 480 28 51 36 20,31 104 110 172 497 15 53 48 47,6 83 61 135 480 15 195 303 55,-7 101 59 166 484 18 195 152 69
  experts_bf16:
    device: h100-sxm
    rows: 1565
    error: 0.048
    coefficients: launch_us=21.3 compute_efficiency=0.704 memory_efficiency=0.914 knee=0.419 row_padding=70.6 depth_padding=220 row_ns=2.28 input_passes=9.87 intermediate_passes=8.38 output_passes=0.741 combine_passes=0.388 sort_ns=0.962 expert_ns=0.445 cache_speedup=1 router_ns=0.419 replay_us=9.43 host_floor_us=2.99
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: 19 46 72 251 136 28 20 168 203 29 27 70 32,-6 71 52 252 72 0 0 240 208 75 150 37 28,66 74 105 231 62 0 9 240 315 15 15 75 60,14 114 -8 236 78 26 20 211 137 78 55 35 57,-23 106 90 220 110 0 0 57 48 78 54 73 42,-33 103 120 240 119 0 20 64 46 78 33 33 41,-22 0 -30 220 60 0 20 48 102 78 115 27 48,10 131 -14 244 110 0 19 183 229 15 23 20 59,-7 50 60 251 140 13 4 19 236 76 123 31 60,24 65 58 238 139 30 0 72 52 28 39 18 60,24 139 116 252 134 0 0 99 52 19 15 30 56,-41 0 -48 220 66 15 4 39 90 16 52 75 60,16 18 0 236 69 30 20 163 16 78 150 64 25,-3 39 1 220 114 0 20 185 243 60 44 55 27,9 14 -20 228 114 7 17 21 315 38 95 26 60,-15 85 117 252 119 29 2 53 129 75 16 72 60,-7 61 -17 252 121 0 20 240 22 51 123 18 32,-19 100 103 252 140 16 20 30 112 73 44 17 37,8 86 79 252 140 9 20 240 30 48 136 55 22,39 88 65 252 136 0 12 15 22 38 16 49 60
  experts_fp8:
    device: h100-sxm
    rows: 1392
    error: 0.067
    coefficients: launch_us=40 compute_efficiency=0.173 memory_efficiency=0.185 knee=0.132 row_padding=135 depth_padding=733 row_ns=0.304 input_passes=0.33 intermediate_passes=0.217 output_passes=0.142 combine_passes=0.153 sort_ns=0.056 expert_ns=20.7 cache_share=0.617 cache_speedup=4.68 router_ns=0.688 replay_us=11 host_floor_us=5.64
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: -32 101 78 240 103 7 0 73 59 78 137 75 25,9 115 12 241 73 14 20 240 148 78 150 45 24,24 17 -3 220 79 12 13 114 48 45 37 54 60,-14 95 43 252 68 5 20 222 29 44 137 75 32,-16 82 18 244 102 3 0 140 35 68 41 40 34,27 140 78 252 116 6 20 80 55 73 44 75 24,-32 0 -62 220 61 29 19 23 148 78 150 75 60,-25 117 69 226 130 11 0 213 15 78 150 75 24,5 8 31 236 90 8 0 240 263 72 150 25 47,16 113 55 228 60 7 1 149 315 15 60 43 48,-25 0 -70 235 66 0 15 240 274 31 15 75 60,-20 93 118 232 80 0 17 58 102 78 74 48 60,15 17 -42 224 108 0 0 80 52 45 44 42 40,13 140 120 252 138 0 0 240 50 29 36 32 54,-16 131 89 220 117 26 0 43 281 16 66 73 35,23 0 -12 246 140 30 20 126 43 78 53 44 23,-18 51 77 233 140 30 20 123 138 56 16 37 56
  experts_fp8_block:
    device: h100-sxm
    rows: 1893
    error: 0.06
    coefficients: launch_us=23.3 compute_efficiency=0.417 memory_efficiency=0.927 knee=0.378 row_padding=48.6 depth_padding=607 row_ns=1.91 input_passes=10.7 intermediate_passes=0.129 output_passes=0.724 combine_passes=0.262 sort_ns=2.09 expert_ns=0.97 cache_speedup=1 router_ns=0.669 replay_us=9.5 host_floor_us=5.51
    range: 0 -70 220 70 0 0 140 120 256 140 30 20
    correction: 35 131 72 239 79 14 8 240 315 84 40 15 60,-8 113 92 253 81 28 0 204 270 84 127 71 15,10 117 -19 247 115 0 20 240 162 15 71 75 40,20 126 120 245 140 0 0 57 90 15 76 15 53,-25 90 96 252 140 30 0 186 77 83 45 50 40,31 125 104 256 96 13 12 96 88 84 52 15 60,-17 117 83 220 70 30 0 51 132 50 117 46 42,19 58 52 248 140 25 0 94 36 48 135 19 20,-13 12 42 227 140 18 20 180 61 71 72 34 25,6 39 4 237 82 30 20 240 27 84 124 67 19,-11 0 6 226 92 1 18 98 123 84 44 64 60,49 10 -61 245 87 12 13 64 67 84 42 15 60,10 66 4 226 70 0 20 162 75 15 126 75 47,-26 16 -39 243 124 30 20 240 16 28 33 36 31,-36 0 -9 220 100 28 8 86 315 16 28 22 60
  experts_int4:
    device: h100-sxm
    rows: 150
    error: 0.084
    coefficients: launch_us=28.2 compute_efficiency=0.332 memory_efficiency=0.955 knee=0.123 row_padding=19.6 depth_padding=244 dequantise_ops=2.65 row_ns=1.14 input_passes=9.83 intermediate_passes=27.9 output_passes=0.736 combine_passes=0.387 sort_ns=0.961 expert_ns=0.389 cache_speedup=1 router_ns=0.443 replay_us=10.1 host_floor_us=2.94
    range: 0 -56 256 80 0 0 140 84 256 110 30 20
  elementwise_generic:
    device: h100-sxm
    rows: 421
    error: 0.05
    coefficients: launch_us=0.618 memory_efficiency=1 knee=0.926 row_ns=0.14 block_us=0.00144 cache_share=1.05 cache_speedup=1.17 host_floor_us=1.17
    range: 146 240 276 260
  elementwise_rms_norm:
    device: h100-sxm
    rows: 416
    error: 0.085
    coefficients: launch_us=2.26 memory_efficiency=0.384 knee=0.0731 row_ns=0.433 block_us=0.347 cache_share=1 cache_speedup=1.58 host_floor_us=0.362
    range: 150 240 270 260
  elementwise_rope:
    device: h100-sxm
    rows: 1799
    error: 0.078
    coefficients: launch_us=1.42 memory_efficiency=0.467 knee=0.483 row_ns=0.346 block_us=0.0118 cache_share=1.19 cache_speedup=1.12 host_floor_us=1.83
    range: 132 200 280 280
  elementwise_swiglu:
    device: h100-sxm
    rows: 2364
    error: 0.048
    coefficients: launch_us=0.496 memory_efficiency=0.602 knee=0.361 row_ns=0.494 block_us=0.228 cache_share=1.37 cache_speedup=1.02 host_floor_us=1.87
    range: 130 209 294 296
  collective_all_gather:
    device: h100-sxm
    rows: 45
    error: 0.06
    coefficients: launch_us=5.06 step_us=0.873 link_efficiency=0.542 rate_at_4=1.24 rate_at_8=1.39 eager_rate=0.43 bulk_us=13.5 bulk_step_us=0.905 host_floor_us=1.75
    range: 110 20 290 60
    correction: -12 110 20 34 76,12 160 60 39 60
  collective_all_reduce:
    device: h100-sxm
    rows: 45
    error: 0.06
    coefficients: launch_us=5.03 step_us=0.827 link_efficiency=0.647 rate_at_4=1.2 rate_at_8=1.51 eager_rate=0.462 bulk_us=9.58 bulk_step_us=1.51 host_floor_us=2.17
    range: 110 20 290 60
    correction: 10 150 60 35 62,-6 110 43 39 90
  collective_all_to_all:
    device: h100-sxm
    rows: 45
    error: 0.096
    coefficients: launch_us=7.51 step_us=0.525 link_efficiency=0.624 rate_at_4=1.07 rate_at_8=1.18 eager_rate=0.631 bulk_us=12.2 bulk_step_us=2.05 host_floor_us=1.86
    range: 110 20 290 60
    correction: 42 181 21 44 48,-27 125 49 23 90
  collective_engine:
    device: h100-sxm
    rows: 47
    error: 0.046
    coefficients: launch_us=3.61 step_us=0.131 link_efficiency=0.745 rate_at_4=1.15 rate_at_8=1.39 eager_rate=0.66 bulk_us=69.2 bulk_step_us=1.15 host_floor_us=3.95
    range: 110 20 300 60
    correction: 33 188 58 39 40,-13 110 60 71 26
  collective_reduce_scatter:
    device: h100-sxm
    rows: 45
    error: 0.051
    coefficients: launch_us=5.11 step_us=0.788 link_efficiency=0.495 rate_at_4=1.31 rate_at_8=1.54 eager_rate=0.533 bulk_us=7.68 bulk_step_us=0.777 host_floor_us=1.63
    range: 110 20 290 60
    correction: -8 290 20 35 49,-8 110 20 47 64,6 157 43 53 45
