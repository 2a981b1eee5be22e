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
  memory_bw_gbs bf16_tflops int8_tops tdp_w fp32_tflops scale_up_gbs host_link_gbs devices_per_node: NVIDIA aiconfigurator, systems/b60.yaml
  cores l2_mib: public runtime logs; L2 as OpenXLA gives it for the B580 (same die)
fits:
  gemm_bf16:
    device: intel-b60
    rows: 2540
    error: 0.091
    coefficients: launch_us=12 compute_efficiency=0.966 memory_efficiency=0.95 knee=0.168 wave_rounding=0.757 block_us=0.221 core_load_gbs=108 smallest_tile=22.1 split_us=20.5 unsplit_share=0.0173 output_passes=0.0709 cache_share=0.765 cache_speedup=1.49 replay_us=0.628 host_floor_us=30.1
    range: 0 80 80 160 130 160 160 300
    correction: -10 38 121 135 248 32 80 53 240,21 0 142 118 264 37 61 34 240,46 76 104 122 226 25 22 23 38,-33 92 116 84 199 30 46 46 39,18 125 154 160 300 62 86 50 110,-16 86 95 160 299 29 150 141 93,11 67 123 131 293 44 37 25 240,-30 0 141 90 231 122 56 23 16,11 0 116 150 288 20 79 36 59,26 63 148 108 256 44 18 20 30,22 117 160 80 234 45 150 26 44,-23 52 91 118 203 36 30 25 228,-21 129 92 80 166 64 135 117 34
  gemm_fp8:
    device: intel-b60
    rows: 2460
    error: 0.088
    coefficients: launch_us=3.48 compute_efficiency=0.989 memory_efficiency=1 knee=0.0887 wave_rounding=0.421 block_us=0.441 core_load_gbs=43.9 smallest_tile=20.7 split_us=0.423 unsplit_share=0.742 dequantise_ops=1.92 output_passes=0.372 cache_share=0.0794 cache_speedup=3.62 replay_us=0.617 host_floor_us=21.3
    range: 0 80 80 160 130 160 160 300
    correction: 21 1 149 85 231 208 31 150 41,-27 44 99 102 202 45 150 75 57,18 77 109 109 229 26 45 37 240,-4 0 160 139 300 151 106 138 58,41 65 111 160 256 15 15 110 48,-13 122 160 80 245 32 55 69 44,-25 76 80 160 237 51 55 53 240,-27 98 90 80 171 64 150 36 73,33 92 90 112 205 27 23 17 240,50 5 90 152 242 110 21 24 240,24 74 80 137 291 64 102 15 84,-20 56 83 130 200 21 144 15 95,-12 71 148 160 300 15 150 108 240
  prefill_bf16:
    device: intel-b60
    rows: 2500
    error: 0.069
    coefficients: launch_us=5.88 compute_efficiency=0.846 memory_efficiency=1 knee=0.76 wave_rounding=1 block_us=0.0987 softmax_ops=24.4 head_packing=0.183 key_padding=57.1 smallest_tile=128 chain_share=2 token_us=0.00269 input_passes=0.0564 output_passes=0.015 cache_share=0.778 cache_speedup=5.67 replay_us=11.2 host_floor_us=47.2
    range: 40 0 50 10 0 120 140 50 230 60 40 140
    correction: -24 70 50 176 50 32 120 58 69 139 105 90 29,13 120 0 149 42 10 140 69 105 28 90 90 50,51 43 49 140 49 34 140 51 64 196 62 48 22,-6 140 13 230 52 19 140 51 105 96 105 90 26,12 140 0 203 42 3 120 29 91 300 72 83 23,-33 140 34 167 10 40 120 55 105 236 46 41 28,-14 77 46 133 31 0 120 52 94 300 105 21 48,4 98 3 125 10 1 140 29 88 300 79 86 57,-3 140 31 190 21 14 140 176 95 275 19 81 19,-19 81 25 138 12 26 140 15 69 300 105 90 42,6 45 14 91 48 16 140 143 105 152 105 90 29,-23 40 50 162 58 33 120 81 105 15 56 90 26,-2 42 8 59 10 3 120 168 94 161 105 66 22,-25 90 23 129 18 7 120 76 61 15 105 90 44,7 103 25 142 11 0 140 180 47 16 87 37 36,4 98 50 171 48 25 130 180 85 24 60 37 54,-1 123 34 213 57 40 140 150 105 283 105 90 55,18 69 29 140 60 0 140 15 105 300 66 81 31,-14 56 37 132 55 12 140 17 105 300 27 67 30,-19 61 32 151 48 6 140 171 56 15 19 39 20
  prefill_fp8:
    device: intel-b60
    rows: 2500
    error: 0.048
    coefficients: launch_us=2.59 compute_efficiency=0.178 memory_efficiency=0.84 knee=0.959 wave_rounding=1 block_us=0.0453 softmax_ops=0.183 head_packing=0.324 key_padding=81.8 smallest_tile=128 chain_share=2 token_us=0.0025 input_passes=0.664 output_passes=0.0993 cache_share=0.666 cache_speedup=8 replay_us=2.27 host_floor_us=50.9
    range: 40 0 50 10 0 120 140 50 230 60 40 140
    correction: -30 61 50 188 49 29 120 180 105 133 105 90 23,30 88 0 75 17 24 140 145 105 240 105 90 30,-26 52 50 165 60 29 120 59 60 85 60 90 27,-7 118 27 170 36 21 140 57 45 71 39 38 24,6 108 30 176 37 26 120 48 75 300 44 34 38,-6 140 0 176 13 38 120 45 62 85 105 90 31,49 67 50 166 55 36 140 15 105 102 105 85 21,-24 81 44 135 48 2 140 15 65 189 62 90 29,32 99 0 106 11 1 140 70 57 31 59 68 45,-10 88 50 116 44 0 120 41 85 300 74 21 51,8 105 15 146 11 4 140 86 84 18 105 90 59,-38 122 20 130 52 20 123 73 105 15 105 90 58,3 116 50 230 60 36 140 180 36 185 84 90 22,-19 70 17 124 34 12 140 67 40 19 41 90 17,-15 50 32 125 10 0 140 17 94 300 100 68 29,18 40 50 101 59 32 140 15 86 251 34 52 20,-21 52 0 100 47 33 140 180 84 43 22 15 40
  decode_bf16:
    device: intel-b60
    rows: 2505
    error: 0.056
    coefficients: launch_us=4.98 memory_efficiency=1 knee=0.175 wave_rounding=1 block_us=0.0219 key_ns=10.3 head_padding=4.26 key_padding=132 chain_share=2.36 split_keys=922 split_us=30 unsplit_share=0.0861 ungrouped_unsplit_share=0.0782 token_us=0.0208 output_passes=1.54 cache_share=1.16 cache_speedup=7.19 replay_us=16.8 host_floor_us=64.5
    range: 40 0 100 0 0 120 170 140 300 30 40 140
    correction: 38 159 28 247 15 18 120 155 17 102 75 90 33,-23 60 48 206 17 14 130 15 208 330 75 90 31,33 111 60 202 11 33 140 32 15 124 70 90 36,-57 140 8 216 7 23 137 24 108 21 48 79 60,11 40 127 207 17 18 140 98 60 77 75 58 33,9 126 48 232 0 25 120 225 15 330 61 90 22,-2 99 112 284 19 0 126 126 240 300 41 51 59,-23 105 43 196 4 24 130 26 27 330 75 46 60,28 170 13 234 0 5 120 133 20 294 56 89 22,-23 58 75 203 20 15 120 225 48 45 75 72 43,8 81 39 189 1 40 121 133 125 322 67 15 60,47 119 15 221 13 39 126 15 49 213 63 90 60,-21 96 34 198 20 25 127 225 216 18 39 90 60,-6 87 48 217 13 40 137 217 15 330 25 56 60,-4 151 63 270 30 13 120 211 15 326 54 35 22
  decode_fp8:
    device: intel-b60
    rows: 2495
    error: 0.082
    coefficients: launch_us=5.42 memory_efficiency=0.999 knee=0.894 wave_rounding=1 block_us=0.01 key_ns=4.77 head_padding=2.04 key_padding=102 chain_share=10 split_keys=3950 split_us=0.759 unsplit_share=0.16 ungrouped_unsplit_share=0.256 token_us=0.0151 output_passes=4.08 cache_share=0.979 cache_speedup=2.96 replay_us=22 host_floor_us=66.5
    range: 40 0 100 0 0 120 170 140 300 30 40 140
    correction: 70 169 38 267 10 31 120 119 32 77 75 90 60,-11 81 140 270 26 16 132 45 240 330 61 60 60,-65 142 4 211 9 20 130 34 34 115 75 90 60,64 79 78 265 11 39 140 111 170 330 36 15 30,-39 56 106 225 18 40 120 48 240 119 75 30 31,-50 131 28 192 9 21 139 15 25 328 75 90 55,45 43 123 230 25 0 128 20 240 44 75 59 60,-52 52 139 116 11 26 140 225 240 227 75 15 35,-57 127 66 253 26 12 120 225 21 28 75 37 26,38 119 0 139 14 30 129 15 240 152 75 90 45,12 95 72 269 22 17 140 30 63 297 40 36 29,53 141 49 197 28 0 129 29 15 135 75 90 49,27 151 63 287 15 12 140 62 38 32 75 45 22,-11 120 39 229 14 7 140 225 18 44 49 90 28,-18 60 128 261 22 37 140 15 64 330 75 60 40,7 71 134 259 11 23 120 16 81 212 75 90 55,-23 76 36 192 0 0 128 48 240 63 52 70 60,39 126 63 231 13 12 140 37 15 35 58 90 38,16 133 26 237 0 37 120 62 205 17 56 16 31,-21 73 44 194 11 40 140 225 20 325 19 44 59,-14 103 75 259 19 6 120 32 16 321 75 61 52
  experts_bf16:
    device: intel-b60
    rows: 324
    error: 0.063
    coefficients: launch_us=7.29 compute_efficiency=1 memory_efficiency=1 knee=0.778 row_padding=178 depth_padding=58.8 row_ns=1.92 input_passes=15.1 intermediate_passes=0.317 output_passes=5.07 combine_passes=0.624 sort_ns=0.48 expert_ns=4.05 cache_speedup=1 router_ns=0.779 replay_us=5.52 host_floor_us=196
    range: 0 -40 220 75 0 20 140 101 220 105 30 20
    correction: -36 31 -10 220 98 1 20 231 47 30 75 37 30,26 69 37 220 75 0 20 16 235 30 65 59 30,38 88 58 220 75 0 20 45 225 30 15 75 30,-7 100 53 220 103 3 20 177 181 30 38 28 30,31 55 13 220 104 24 20 237 16 30 56 27 30,-28 55 -22 220 84 0 20 15 96 30 75 15 30
  collective_engine:
    device: intel-b60
    rows: 47
    error: 0.111
    coefficients: launch_us=2.75 step_us=0.898 link_efficiency=0.611 rate_at_4=0.991 rate_at_8=1.18 eager_rate=0.999 bulk_us=15.1 bulk_step_us=1.51 host_floor_us=42
    range: 110 20 300 60
    correction: -9 174 20 76 73
