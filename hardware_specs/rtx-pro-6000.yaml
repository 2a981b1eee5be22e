schema_version: 1
id: rtx-pro-6000
name: NVIDIA RTX PRO 6000 Server Edition
platform: cuda
features: [blackwell_rtx]
memory_gib: 95.59
reserved_memory_gib: 0.62
memory_bw_gbs: 1597
bf16_tflops: 467.8
fp8_tflops: 935.6
int8_tops: 935.6
fp4_tflops: 1871.2
fp32_tflops: 120
tdp_w: 600
cores: 188
l2_mib: 128
topology: pcie
scale_up_gbs: 64
host_link_gbs: 64
devices_per_node: 8
sources:
  memory_gib: 97887 MiB in NVIDIA aiconfigurator, systems/rtx_pro_6000_server.yaml
  reserved_memory_gib: "estimated: as on the H20 and H200"
  memory_bw_gbs bf16_tflops fp8_tflops int8_tops fp4_tflops tdp_w: NVIDIA aiconfigurator, systems/rtx_pro_6000_server.yaml (scaled by clock); bandwidth from NVIDIA's datasheet, as publicly quoted
  fp32_tflops: NVIDIA's datasheet, as publicly quoted
  cores l2_mib: OpenXLA target config rtx6000pro
  scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/rtx_pro_6000_server.yaml
fits:
  gemm_bf16:
    device: rtx-pro-6000
    rows: 1735
    error: 0.057
    coefficients: launch_us=1.59 compute_efficiency=0.894 memory_efficiency=0.938 wave_rounding=0.266 block_us=2.82 core_load_gbs=59.7 smallest_tile=21.7 split_us=2.55 unsplit_share=0.0256 output_passes=0.0702 cache_share=0.14 cache_speedup=2.44 replay_us=0.568 host_floor_us=0.5
    range: 0 80 80 160 150 160 160 300
    correction: 17 97 93 116 208 42 68 33 97,-20 22 80 119 193 117 45 150 109,-6 107 160 126 267 33 150 150 47,15 27 99 102 182 188 38 15 240,2 97 109 120 249 121 150 15 240,-12 113 160 80 209 112 80 150 19,5 91 140 143 268 111 33 150 27,27 56 102 101 202 27 16 27 34,20 78 92 96 182 37 150 61 17,-13 85 123 160 298 28 59 150 52,-12 121 114 103 244 26 15 55 39,14 36 121 112 194 120 15 15 78,-11 0 160 80 235 192 64 139 31,9 35 80 145 234 21 61 150 60
  gemm_fp8:
    device: rtx-pro-6000
    rows: 1636
    error: 0.071
    coefficients: launch_us=3.62 compute_efficiency=0.968 memory_efficiency=0.922 knee=0.0928 wave_rounding=0.297 block_us=4.98 core_load_gbs=34.6 smallest_tile=18.2 split_us=0.284 unsplit_share=0.51 input_passes=1.27 output_passes=0.0194 row_ns=0.00743 cache_share=0.178 cache_speedup=1.29 replay_us=0.705 host_floor_us=0.833
    range: 0 80 80 160 150 160 160 300
    correction: -14 0 120 107 233 172 28 150 20,53 126 86 80 165 76 74 150 68,-36 120 88 130 220 15 25 37 240,62 91 82 146 228 18 60 120 95,-8 35 147 87 252 31 150 41 219,-29 80 111 159 278 34 16 96 240,4 124 130 160 300 252 42 150 79,30 57 80 153 228 21 51 150 112,-10 115 156 80 212 56 49 62 201,19 81 138 122 300 15 47 140 200,-8 99 99 149 229 173 16 85 164,-13 143 80 116 205 26 53 55 240
  gemm_nvfp4:
    device: rtx-pro-6000
    rows: 1629
    error: 0.057
    coefficients: launch_us=5.38 compute_efficiency=0.735 memory_efficiency=0.786 knee=0.0156 wave_rounding=0.133 block_us=1.17 core_load_gbs=46 smallest_tile=64.8 split_us=2.33 unsplit_share=0.961 input_passes=0.737 output_passes=0.01 row_ns=1.86 cache_share=0.699 cache_speedup=1.65 replay_us=0.622 host_floor_us=1.6
    range: 0 80 80 160 150 160 160 300
    correction: 49 20 154 95 249 51 33 150 78,-31 40 141 142 283 73 37 150 16,-21 150 133 80 209 158 55 16 240,-24 120 85 122 207 25 58 33 59,24 114 94 157 249 38 142 34 41,-16 70 129 143 222 36 16 94 230,6 93 139 92 220 130 84 20 235,-9 150 144 94 241 213 150 33 27,16 136 102 133 233 29 42 47 62,25 47 148 145 297 80 24 138 17,-8 122 160 127 300 57 52 150 37,27 78 145 142 288 19 17 150 240,9 65 121 127 234 15 15 150 240,8 102 80 128 209 22 18 150 240,6 89 160 103 272 255 50 15 196
  prefill_bf16:
    device: rtx-pro-6000
    rows: 2530
    error: 0.046
    coefficients: launch_us=1.45 compute_efficiency=0.83 memory_efficiency=1 knee=0.559 wave_rounding=0.465 block_us=4.2 softmax_ops=36.7 head_packing=0.127 key_padding=91.3 smallest_tile=31.7 chain_share=0.404 token_us=0.105 input_passes=1.14 output_passes=0.01 cache_share=0.811 cache_speedup=2.52 replay_us=1.1 host_floor_us=8.27
    range: 40 0 50 10 0 120 140 80 236 66 60 140
    correction: 24 40 61 115 52 40 120 119 112 193 72 120 24,-20 58 78 209 61 50 140 59 136 309 114 120 30,-9 140 21 210 48 34 120 39 150 90 114 120 17,5 96 18 167 53 19 139 69 94 26 91 68 60,-28 61 30 148 54 0 140 65 150 44 39 19 46,-30 73 0 113 50 29 132 16 150 36 114 75 60,14 47 66 137 31 59 120 15 150 309 94 120 47,-19 98 80 165 10 53 140 119 37 90 68 118 56,8 91 37 144 30 0 140 170 116 36 40 92 33,-15 60 80 222 66 54 137 15 150 194 114 85 55,20 78 66 150 32 16 140 64 79 309 15 16 21,20 69 79 134 55 12 128 15 108 273 81 120 17,-12 100 43 109 10 43 120 74 88 137 74 67 51,-19 57 45 178 66 5 120 17 42 45 100 114 38,11 79 40 149 33 0 120 180 24 309 23 19 18,-18 101 80 236 43 0 137 60 118 100 25 15 60,12 91 72 233 66 14 120 81 150 309 42 20 24
  prefill_fp8:
    device: rtx-pro-6000
    rows: 2470
    error: 0.063
    coefficients: launch_us=2.61 compute_efficiency=0.302 memory_efficiency=1 knee=0.417 wave_rounding=1 block_us=0.186 softmax_ops=7.92 head_packing=0.981 key_padding=48.7 smallest_tile=128 chain_share=1.34 token_us=0.0681 input_passes=1.28 output_passes=0.01 cache_share=0.813 cache_speedup=1.41 replay_us=2.29 host_floor_us=8.14
    range: 40 0 56 10 0 120 140 80 236 66 60 140
    correction: 11 102 28 172 38 20 125 103 70 30 61 120 60,-7 91 63 213 63 31 124 100 150 35 114 120 60,-23 63 69 142 14 55 120 31 133 88 114 82 51,31 44 1 64 16 31 140 23 150 226 114 103 34,-71 110 0 116 13 8 140 67 42 42 49 75 60,22 52 79 178 48 15 123 118 140 101 32 23 60,-29 60 37 157 57 0 140 64 103 131 35 37 56,40 40 78 142 38 0 120 103 77 53 37 22 19,9 97 0 184 56 33 133 40 123 300 15 19 60,-10 63 34 135 47 6 123 17 150 36 103 120 49,64 88 19 136 29 15 120 26 150 15 114 105 45,-13 140 0 149 23 60 123 82 72 141 61 57 60,26 81 80 154 25 0 140 180 150 79 15 20 46,-16 51 79 178 48 60 120 135 69 22 114 56 48,-15 68 0 83 10 47 121 180 36 33 63 117 60,15 100 0 135 34 15 120 62 28 69 28 57 15
  decode_bf16:
    device: rtx-pro-6000
    rows: 2582
    error: 0.07
    coefficients: launch_us=2.93 memory_efficiency=0.916 knee=0.422 wave_rounding=0.832 block_us=4.13 key_ns=2.35 head_padding=57.9 group_share=0.00111 key_padding=32.5 chain_share=5.86 split_keys=469 split_us=3.6 unsplit_share=0.032 ungrouped_unsplit_share=1 token_us=0.0204 output_passes=1.05 cache_share=1.34 cache_speedup=1.74 replay_us=2.73 host_floor_us=1.54
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: 41 40 59 146 22 27 121 185 61 316 35 38 60,-23 59 19 171 0 11 134 88 215 286 16 120 60,-13 101 78 240 22 0 124 225 51 122 24 106 60,-32 110 3 186 26 36 140 35 240 53 75 61 45,19 71 31 177 10 40 132 225 180 119 15 61 27,28 40 40 147 12 42 138 133 43 72 24 53 60,34 149 5 221 10 39 136 57 240 19 51 120 60,-48 170 0 232 0 39 137 29 15 45 24 120 60,-51 68 59 187 24 0 129 68 129 330 47 15 24,23 54 76 186 26 10 120 48 123 98 75 17 44,-27 62 95 205 0 60 140 67 50 330 15 40 48,23 88 105 256 6 60 140 225 89 21 53 74 49,-29 167 66 247 14 22 138 225 92 15 75 40 60,37 105 72 242 1 60 132 61 26 18 75 110 60,-19 86 94 242 4 26 124 152 16 18 75 120 60,9 48 119 234 6 35 120 28 239 174 75 29 56,20 60 99 218 18 0 120 79 32 254 26 15 28,-13 98 0 100 30 51 120 129 135 171 53 120 52,16 137 68 234 27 12 129 163 46 66 75 15 32,-29 72 6 142 30 34 128 60 33 44 50 71 60,-24 43 49 166 0 35 140 47 52 212 15 23 23,-55 46 6 116 30 28 133 225 37 192 27 51 60
  decode_fp8:
    device: rtx-pro-6000
    rows: 2418
    error: 0.099
    coefficients: launch_us=4.05 memory_efficiency=1 knee=0.826 wave_rounding=0.131 block_us=1.64 key_ns=11.8 head_padding=1.25 group_share=0.0878 key_padding=101 chain_share=0.991 split_keys=128 split_us=1.41 unsplit_share=0.0026 ungrouped_unsplit_share=0.0021 token_us=0.0279 output_passes=0.173 cache_share=1.42 cache_speedup=8 replay_us=4.59 host_floor_us=1.26
    range: 40 0 100 0 0 120 170 140 300 30 60 140
    correction: 23 50 63 199 10 58 140 173 80 330 39 49 52,-32 108 15 159 0 42 127 225 101 90 15 120 35,-8 127 90 294 23 23 140 225 240 41 62 93 30,21 48 100 215 27 32 124 50 32 330 29 43 60,18 57 41 170 21 20 140 52 48 310 35 120 22,69 113 125 298 16 0 120 39 191 68 24 120 22,-34 64 108 232 0 60 120 113 28 93 27 92 50,-16 153 34 256 19 12 124 225 51 20 75 50 60,27 108 70 245 12 60 120 46 20 302 75 97 46,-23 40 77 181 14 2 120 225 15 256 42 99 38,11 112 0 201 9 35 140 225 54 330 19 35 34,-30 132 57 247 0 60 128 225 240 330 48 15 60,-27 107 96 255 19 0 120 225 28 29 60 60 33,26 59 98 218 3 24 120 40 41 59 27 37 46,-22 40 4 103 0 31 120 57 155 94 30 37 30,54 79 112 261 20 45 140 51 43 15 75 44 46,37 169 0 223 0 19 140 56 192 20 75 55 38,-14 73 48 182 0 23 140 225 240 37 35 27 22,-23 67 135 285 20 19 140 28 240 41 75 120 30,11 84 48 180 0 58 120 17 83 330 57 120 25,7 107 25 217 16 6 140 68 99 251 27 40 36,-10 105 41 221 18 9 120 215 161 15 26 120 30,13 154 0 219 0 37 120 204 157 19 15 47 31
  encoder_bf16:
    device: rtx-pro-6000
    rows: 5000
    error: 0.021
    coefficients: launch_us=1.47 compute_efficiency=0.997 memory_efficiency=0.887 knee=0.0749 wave_rounding=1 block_us=1.96 softmax_ops=4.03 head_padding=1.24 key_padding=3.14 row_padding=18.2 smallest_tile=128 chain_share=1.15 output_passes=0.0596 cache_share=1.06 cache_speedup=3.11 replay_us=1.65 host_floor_us=6.19
    range: 37 0 37 480 160 110 219 506
    correction: 6 84 55 151 483 177 79 21 44,-25 55 95 119 500 15 195 129 15,43 37 110 155 480 34 195 303 15,-6 102 45 202 480 33 195 27 69,18 83 36 94 480 15 195 144 22,-8 55 25 75 480 214 124 149 18,3 142 81 219 483 59 195 33 67,-2 71 100 170 494 17 195 303 69,3 150 0 156 506 140 145 24 20,8 90 39 124 483 15 195 35 23,10 37 72 115 506 73 113 44 29,-1 77 59 140 502 42 154 240 43,-9 65 96 169 506 43 32 15 33,3 37 89 113 480 149 15 208 52,-10 50 62 111 480 31 34 221 15,-1 156 11 207 489 132 173 303 20
  experts_bf16:
    device: rtx-pro-6000
    rows: 1572
    error: 0.042
    coefficients: launch_us=7.71 compute_efficiency=0.418 memory_efficiency=0.934 knee=0.368 row_padding=32.9 depth_padding=293 row_ns=8.95 input_passes=0.296 intermediate_passes=0.123 output_passes=0.335 combine_passes=0.0462 sort_ns=0.0719 expert_ns=13.5 cache_share=0.93 cache_speedup=7.95 router_ns=0.166 replay_us=5.74 host_floor_us=4.07
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: 54 89 78 250 140 29 20 132 57 78 29 69 57,-16 120 96 225 110 10 4 106 105 51 56 41 60,9 140 63 246 60 9 20 133 315 41 107 32 29,19 2 2 233 123 11 20 155 15 58 150 51 21,-14 90 -30 235 63 1 0 79 92 38 150 75 41,-21 0 -43 234 94 25 9 221 22 40 54 43 60,-8 119 70 221 92 8 12 37 46 63 29 58 59,-17 131 74 246 104 11 0 116 16 67 31 75 25,24 140 119 229 60 30 3 240 315 17 60 67 60,4 140 115 248 137 0 2 127 148 15 150 75 58,-11 68 44 242 140 14 0 240 28 69 42 33 29,26 0 -20 242 140 25 20 100 23 78 118 29 36,-22 132 95 240 134 11 20 151 39 18 22 32 40,29 108 99 252 140 30 0 240 41 26 19 43 31,13 0 -57 238 140 0 0 192 31 72 133 26 30,-11 8 -30 226 112 28 20 195 315 29 21 75 44
  experts_fp8:
    device: rtx-pro-6000
    rows: 1396
    error: 0.061
    coefficients: launch_us=10.4 compute_efficiency=0.379 memory_efficiency=0.887 knee=0.496 row_padding=12 depth_padding=545 row_ns=6.52 input_passes=1.85 intermediate_passes=0.163 output_passes=0.582 combine_passes=0.0226 sort_ns=0.102 expert_ns=34.5 cache_share=0.888 cache_speedup=8 router_ns=0.14 replay_us=7.09 host_floor_us=3.52
    range: 0 -70 220 60 0 0 140 120 252 140 30 20
    correction: 37 75 77 248 140 30 15 240 66 15 41 58 60,-15 126 91 226 124 5 1 162 315 32 60 52 60,5 83 34 250 63 5 20 240 99 50 150 75 23,-12 50 -21 232 94 30 7 240 82 23 59 75 60,25 0 -3 229 107 21 20 114 29 59 127 52 27,26 88 100 252 140 6 6 39 91 28 15 30 60,16 99 113 229 62 11 3 240 315 15 59 31 60,-8 119 85 220 96 16 14 31 279 78 150 26 60,-14 140 70 249 112 4 0 100 17 78 44 75 19,16 27 67 220 88 12 0 101 74 78 84 35 39,-18 76 24 220 60 0 0 36 315 60 15 75 45,19 23 -16 224 100 9 20 18 264 23 113 24 45
  experts_int4:
    device: rtx-pro-6000
    rows: 134
    error: 0.055
    coefficients: launch_us=8.54 compute_efficiency=0.621 memory_efficiency=0.827 knee=0.308 row_padding=8.11 depth_padding=345 dequantise_ops=2.3 row_ns=2.72 input_passes=0.362 intermediate_passes=0.148 output_passes=0.317 combine_passes=0.0604 sort_ns=0.0755 expert_ns=2.73 cache_share=0.942 cache_speedup=8 router_ns=0.16 replay_us=5.29 host_floor_us=3.84
    range: 0 -56 256 80 0 0 140 84 256 110 30 20
  experts_nvfp4:
    device: rtx-pro-6000
    rows: 1898
    error: 0.054
    coefficients: launch_us=15.7 compute_efficiency=0.813 memory_efficiency=0.91 knee=0.357 row_padding=78.7 depth_padding=1520 row_ns=5.96 input_passes=3.57 intermediate_passes=0.0574 output_passes=1.13 combine_passes=0.0263 sort_ns=0.0365 expert_ns=44.8 cache_share=0.825 cache_speedup=1.61 router_ns=0.22 replay_us=9.16 host_floor_us=5.16
    range: 0 -70 220 60 0 0 140 120 256 140 30 20
    correction: -23 100 67 226 92 28 0 141 91 25 20 27 49,10 140 62 249 117 18 12 149 303 15 83 59 21,-12 81 120 256 108 0 0 122 238 65 58 46 48,9 138 41 237 72 1 20 191 167 27 94 40 52,17 16 -13 248 107 30 20 53 65 23 150 47 57,14 46 1 227 98 23 20 240 19 84 150 43 24,-22 0 -68 220 86 30 20 147 52 80 72 62 37,-7 70 5 237 109 0 0 63 315 15 53 48 48,7 112 44 228 106 0 0 240 43 51 44 71 27,23 101 83 246 130 30 20 240 44 15 22 57 35,-14 120 120 231 113 28 0 27 117 54 46 75 47,-13 35 72 256 139 25 16 136 147 27 38 17 57,20 140 97 220 60 0 14 37 308 27 43 45 60,15 0 37 247 120 0 5 109 69 15 150 31 47
  collective_all_gather:
    device: rtx-pro-6000
    rows: 45
    error: 0.029
    coefficients: launch_us=3.49 step_us=1.68 link_efficiency=0.503 rate_at_4=0.745 rate_at_8=0.722 eager_rate=0.444 bulk_us=7.91 bulk_step_us=2.24 host_floor_us=5.65
    range: 110 20 290 60
    correction: 21 184 60 21 23,-6 217 60 33 59
  collective_all_reduce:
    device: rtx-pro-6000
    rows: 45
    error: 0.053
    coefficients: launch_us=2.66 step_us=1.61 link_efficiency=0.586 rate_at_4=0.691 rate_at_8=0.645 bulk_us=7.12 bulk_step_us=2.19 host_floor_us=5.57
    range: 110 20 290 60
    correction: 30 185 60 20 33,-9 186 37 63 25
  collective_all_to_all:
    device: rtx-pro-6000
    rows: 45
    error: 0.043
    coefficients: launch_us=5.09 step_us=0.703 link_efficiency=0.405 rate_at_4=0.887 rate_at_8=0.616 eager_rate=0.22 bulk_us=1.71 bulk_step_us=1.1 host_floor_us=5.94
    range: 110 20 290 60
  collective_engine:
    device: rtx-pro-6000
    rows: 47
    error: 0.097
    coefficients: launch_us=1 step_us=1.7 link_efficiency=0.605 rate_at_4=0.736 rate_at_8=0.617 eager_rate=0.413 bulk_us=2.19 bulk_step_us=2.82 host_floor_us=0.76
    range: 110 20 300 60
    correction: -32 179 20 63 21,9 120 42 149 22,28 186 50 17 36
  collective_reduce_scatter:
    device: rtx-pro-6000
    rows: 45
    error: 0.061
    coefficients: launch_us=3.77 step_us=1.67 link_efficiency=0.478 rate_at_4=0.787 rate_at_8=0.767 eager_rate=0.451 bulk_us=6.11 bulk_step_us=2.5 host_floor_us=4.45
    range: 110 20 290 60
    correction: 23 185 60 21 35,-9 180 37 53 24
