schema_version: 1
id: intel-b60
name: Intel Arc Pro B60
platform: xpu
features: [xe2]
memory_gib: 22.71
memory_bw_gbs: 456
bf16_tflops: 98.3
int8_tops: 197
fp32_tflops: 12.28
tdp_w: 200
cores: 20
l2_mib: 18
topology: pcie
scale_up_gbs: 28.4
host_link_gbs: 32
devices_per_node: 8
sources:
  memory_gib: 23256 MiB in public PyTorch logs
  memory_bw_gbs bf16_tflops int8_tops tdp_w fp32_tflops scale_up_gbs host_link_gbs devices_per_node: "NVIDIA aiconfigurator, systems/b60.yaml"
  cores l2_mib: "public runtime logs; L2 as OpenXLA gives it for the B580 (same die)"
  fits: "fitted by tools/calibrate-builtins to kernel timings from NVIDIA aiconfigurator (Apache-2.0)"
fits:
  gemm_bf16:
    device: intel-b60
    rows: 2540
    error: 0.09
    coefficients: "launch_us=7.93 compute_efficiency=0.96 memory_efficiency=0.939 knee=0.14 wave_rounding=0.321 block_us=0.522 core_load_gbs=65.1 split_us=19.8 unsplit_share=0.022 output_passes=0.1 cache_share=0.704 cache_speedup=1.23 replay_us=0.622 host_floor_us=30.3"
    range: 0 80 80 160 130 160 160 300
    correction: "-10 38 125 141 273 34 108 69 240,21 2 138 117 257 35 70 31 240,25 75 109 122 235 29 28 34 240,-40 76 80 132 300 15 111 71 81,17 125 160 157 300 44 136 43 99,-31 0 98 83 181 176 95 30 201,10 0 119 147 296 19 94 27 131,38 98 80 121 195 24 38 33 240,-5 93 134 137 279 15 150 150 240,-21 65 83 118 202 40 58 150 31,8 69 137 137 261 47 37 51 33,14 109 140 83 255 96 35 24 106"
  gemm_fp8:
    device: intel-b60
    rows: 2460
    error: 0.09
    coefficients: "launch_us=3.35 compute_efficiency=0.99 memory_efficiency=1 knee=0.112 wave_rounding=0.431 block_us=0.888 core_load_gbs=44.4 split_us=2.43 unsplit_share=0.654 dequantise_ops=1.7 output_passes=0.194 cache_share=0.143 cache_speedup=2.57 replay_us=0.614 host_floor_us=21.3"
    range: 0 80 80 160 130 160 160 300
    correction: "23 0 150 85 230 225 32 150 41,-27 47 94 104 200 43 150 70 62,24 79 94 107 219 29 62 31 240,-5 9 159 156 300 120 87 150 64,-14 121 160 80 245 35 46 78 34,-28 99 81 80 184 63 75 31 185,-14 71 160 155 300 15 150 102 240,26 68 157 142 243 65 150 15 31,39 65 110 122 267 15 23 92 55,-19 81 80 153 234 47 58 42 240,55 13 91 153 244 60 22 29 240,-21 56 80 130 196 19 98 15 166,7 74 136 131 294 30 47 29 240"
  prefill_bf16:
    device: intel-b60
    rows: 2500
    error: 0.073
    coefficients: "launch_us=5.07 compute_efficiency=0.861 memory_efficiency=1 knee=0.829 wave_rounding=1 block_us=0.166 softmax_ops=25.4 head_packing=0.095 key_padding=50.8 smallest_tile=128 chain_share=2 token_us=0.00359 write_us=0.0223 input_passes=0.087 output_passes=0.0267 cache_share=0.764 cache_speedup=2.68 replay_us=7.78 host_floor_us=47.5"
    range: "40 0 50 10 0 120 140 50 230 60 40 140"
    correction: "-21 61 50 168 54 25 120 80 70 114 105 90 22,13 112 1 151 42 14 140 61 91 31 105 90 42,49 43 46 137 48 34 140 46 79 197 69 48 26,-4 118 50 176 37 0 140 180 65 265 105 90 31,12 140 0 190 37 0 120 31 99 300 94 78 21,-32 140 32 168 10 40 120 54 103 277 47 40 31,6 109 35 152 37 23 124 31 39 98 72 36 56,-7 140 0 230 59 22 140 50 80 89 34 90 29,-15 82 36 166 27 0 140 15 69 300 105 90 42,10 79 21 137 22 24 134 32 105 132 105 30 60,5 133 11 144 29 10 140 180 66 15 105 90 58,-6 69 26 121 45 3 120 138 105 300 105 15 48,-13 121 21 129 10 0 120 148 56 15 105 88 52,28 101 0 91 10 5 140 59 105 76 62 25 42,-17 101 44 151 59 22 140 128 58 15 73 23 22,21 72 43 111 60 9 140 15 42 300 59 61 35,-8 64 19 159 60 40 120 35 76 215 100 90 43,7 40 50 99 54 4 132 17 105 287 105 63 60,-12 53 50 165 60 15 128 18 25 282 24 87 60,-17 140 13 191 10 33 121 66 99 150 15 38 39"
  prefill_fp8:
    device: intel-b60
    rows: 2500
    error: 0.068
    coefficients: "launch_us=3.16 compute_efficiency=0.179 memory_efficiency=0.856 knee=1 wave_rounding=1 block_us=0.08 softmax_ops=0.341 head_packing=0.258 key_padding=79.3 smallest_tile=127 chain_share=2 token_us=0.00417 write_us=0.0222 input_passes=0.681 output_passes=0.0541 cache_share=0.668 cache_speedup=7.33 replay_us=3.01 host_floor_us=50.7"
    range: "40 0 50 10 0 120 140 50 230 60 40 140"
    correction: "-20 65 50 177 56 30 120 180 105 164 105 90 23,25 90 6 115 19 28 140 130 105 211 105 90 29,-6 130 13 188 23 26 138 104 72 41 64 57 60,8 117 14 145 46 15 136 116 50 19 105 90 59,8 107 28 210 37 26 120 46 50 200 51 35 20,-24 81 44 183 46 0 137 15 89 134 82 90 41,-8 52 45 133 44 16 120 18 105 300 105 90 45,46 67 47 163 50 34 140 15 105 81 105 74 21,-23 69 44 179 56 31 120 15 53 141 44 53 18,22 95 0 106 13 6 140 105 40 30 46 66 54,-13 51 15 105 31 14 140 120 34 99 34 85 38,-7 114 0 119 10 0 120 127 97 117 44 35 25,-15 84 50 208 40 0 125 42 100 105 92 18 60,-38 123 12 130 43 18 129 82 105 15 105 90 23,6 103 27 143 31 0 128 180 66 16 53 62 60,4 73 50 221 60 40 140 180 21 300 39 66 22,12 40 30 121 59 20 134 15 17 293 40 61 60"
  decode_bf16:
    device: intel-b60
    rows: 2505
    error: 0.068
    coefficients: "launch_us=5 memory_efficiency=1 knee=0.174 wave_rounding=1 block_us=0.0555 key_ns=10.4 head_padding=5.67 key_padding=126 chain_share=3.53 split_keys=525 split_us=30 unsplit_share=0.0591 ungrouped_unsplit_share=0.0528 token_us=0.0251 output_passes=1.53 cache_share=1.16 cache_speedup=4.4 replay_us=16.1 host_floor_us=64.4"
    range: "40 0 100 0 0 120 170 140 300 30 40 140"
    correction: "6 156 27 241 20 16 120 174 18 120 75 90 35,-3 82 119 241 15 0 120 92 169 330 75 50 56,31 110 61 210 10 31 140 32 15 103 75 90 33,-10 140 7 217 6 24 140 23 231 21 56 85 60,-1 59 32 170 18 15 127 15 240 330 75 90 38,7 45 120 217 17 14 140 20 240 80 75 60 30,8 146 0 188 0 40 120 225 107 310 48 90 28,-4 102 33 196 6 24 134 20 31 253 64 90 60,1 112 25 190 24 40 140 45 177 201 70 82 44,-3 168 51 266 16 18 127 97 240 330 29 39 57,12 119 3 178 9 40 132 15 95 172 75 90 60,-3 108 53 252 3 21 120 34 33 330 71 30 58,19 170 11 255 0 0 120 88 21 152 71 70 24,-4 106 31 187 7 20 120 225 231 61 55 37 59,3 45 94 208 6 40 127 225 124 256 35 58 58,-3 61 75 198 24 13 120 170 46 48 75 90 52,-4 77 48 220 18 40 140 86 15 330 60 81 34,-10 154 30 240 12 18 140 22 240 29 29 38 42,3 111 41 233 30 37 129 169 33 301 75 90 60"
  decode_fp8:
    device: intel-b60
    rows: 2495
    error: 0.109
    coefficients: "launch_us=5.01 memory_efficiency=1 knee=0.883 wave_rounding=1 block_us=0.0248 key_ns=4.99 head_padding=7.88 key_padding=98.1 chain_share=10 split_keys=4010 split_us=2.02 unsplit_share=0.14 ungrouped_unsplit_share=0.242 token_us=0.0198 output_passes=3.8 cache_share=1.03 cache_speedup=1.81 replay_us=16.8 host_floor_us=66.9"
    range: "40 0 100 0 0 120 170 140 300 30 40 140"
    correction: "65 160 39 258 10 33 120 66 39 64 75 83 52,-6 87 140 300 30 34 127 77 240 330 75 78 60,-14 147 7 224 13 0 140 151 44 55 75 80 47,6 118 13 193 14 27 140 15 240 90 47 90 54,60 71 95 236 12 39 140 126 177 330 39 15 25,-10 136 4 206 12 28 133 25 73 60 75 90 60,-4 60 137 241 26 40 132 16 169 330 75 46 60,20 148 59 290 16 13 140 225 58 93 59 29 29,-39 129 66 255 24 12 120 225 21 26 75 39 31,26 116 102 258 9 38 123 48 117 330 46 15 40,-12 113 41 233 12 31 140 223 20 49 39 90 33,40 42 124 228 28 3 126 21 240 70 75 30 60,8 100 50 228 30 12 120 225 240 59 63 21 56,-6 56 73 189 8 40 120 93 83 92 75 90 42,8 70 32 199 0 38 140 161 227 275 71 15 26,-16 154 28 253 12 17 120 15 240 330 57 90 31,47 157 49 242 30 0 130 57 15 263 69 90 20,-31 155 52 267 24 29 120 61 29 32 53 45 42,-11 109 76 260 19 12 135 31 15 330 75 43 60"
  experts_bf16:
    device: intel-b60
    rows: 324
    error: 0.106
    coefficients: "launch_us=8.35 compute_efficiency=1 memory_efficiency=0.613 knee=0.57 row_padding=49.1 depth_padding=460 width_padding=1.97 reread_rows=277 reuse_share=3.31 row_ns=2.35 input_passes=9.79 intermediate_passes=1.31 output_passes=1.05 combine_passes=1.29 foreign_passes=0.236 sort_ns=0.238 expert_ns=1.7 cache_speedup=1 router_ns=0.315 stray_experts=0.051 replay_us=6.13 host_floor_us=190"
    range: "0 -40 110 75 0 20 140 101 110 105 30 20"
    correction: "-50 27 -10 110 87 0 20 169 42 30 75 37 30,17 63 23 110 75 29 20 209 31 30 58 75 30,-37 53 14 110 77 0 20 15 197 30 75 15 30"
  collective_engine:
    device: intel-b60
    rows: 47
    error: 0.115
    coefficients: "launch_us=2.56 step_us=1.23 link_efficiency=0.612 rate_at_4=0.992 rate_at_8=1.19 eager_rate=0.998 bulk_us=15.2 bulk_step_us=1.51 host_floor_us=41.3"
    range: 110 20 300 60
    correction: -8 196 26 47 80
