#pragma once

#include <cstdint>

#include "simulator/hardware/hardware.h"
#include "simulator/kernels/kernel_time.h"
#include "simulator/workload/segments.h"

// Each model is a copyable value, prepared once from a kernel's static dimensions. Calling it allocates
// nothing and is thread-safe; zero work takes zero time. `measured` says whether the case lies inside
// what was measured on this device.
namespace roofcast {

struct GemmShape {
  int64_t n = 0;
  int64_t k = 0;
  Precision precision = Precision::bf16;
};

class GemmModel {
 public:
  GemmModel(const Hardware& device, GemmShape shape);
  KernelTime operator()(int64_t m) const;
  bool measured(int64_t /*m*/) const { return false; }

 private:
  GemmShape shape_;
  double flops_per_s_;
  double bytes_per_s_;
};

KernelTime batched_gemm_time(const Hardware& device, int64_t batch, int64_t m, int64_t n, int64_t k,
                             Precision precision);

struct AttentionShape {
  int64_t heads = 0;
  int64_t kv_heads = 0;
  int64_t head_dim = 0;
  bool causal = true;
  Precision kv_precision = Precision::bf16;
};

class AttentionModel {
 public:
  AttentionModel(const Hardware& device, AttentionShape shape);
  KernelTime operator()(const SegmentSums& segments) const;
  bool measured(const SegmentSums& /*segments*/) const { return false; }

 private:
  AttentionShape shape_;
  double flops_per_s_;
  double bytes_per_s_;
};

struct ExpertsShape {
  int64_t hidden = 0;
  int64_t intermediate = 0;  // This rank's.
  int64_t experts = 0;       // The whole model's.
  int64_t top_k = 0;
  int64_t expert_parallel = 1;
  Precision precision = Precision::bf16;
};

class ExpertsModel {
 public:
  ExpertsModel(const Hardware& device, ExpertsShape shape);
  KernelTime operator()(int64_t tokens) const;
  bool measured(int64_t /*tokens*/) const { return false; }

 private:
  ExpertsShape shape_;
  double flops_per_s_;
  double bytes_per_s_;
};

enum class ElementwiseKind { generic, rms_norm, rope, swiglu };

class ElementwiseModel {
 public:
  ElementwiseModel(const Hardware& device, ElementwiseKind kind);
  // `bytes` are those read plus those written.
  KernelTime operator()(int64_t bytes) const;
  bool measured(int64_t /*bytes*/) const { return false; }

 private:
  double bytes_per_s_;
};

enum class Collective { all_reduce, all_gather, reduce_scatter, all_to_all, send };

struct CollectiveShape {
  Collective op = Collective::all_reduce;
  int devices = 1;
  int nodes = 1;  // Link domains spanned.
  double inter_node_bytes_per_s = 0;
  bool engine_kernel = false;  // The engine's own all-reduce rather than NCCL's.
};

class CollectiveModel {
 public:
  CollectiveModel(const Hardware& device, CollectiveShape shape);
  // `bytes` is the whole buffer.
  KernelTime operator()(int64_t bytes) const;
  bool measured(int64_t /*bytes*/) const { return false; }

 private:
  double seconds_per_byte_;
};

}  // namespace roofcast
