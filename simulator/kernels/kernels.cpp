#include "simulator/kernels/kernels.h"

#include <algorithm>
#include <cmath>

namespace roofcast {
namespace {

constexpr double kComputeEfficiency = 0.7;
constexpr double kMemoryEfficiency = 0.85;
constexpr double kLaunch_s = 3e-6;

KernelTime roofline(double compute_s, double memory_s, double launch_s) {
  if (memory_s == 0) return {};
  return {launch_s + std::max(compute_s, memory_s), compute_s, memory_s, 0, launch_s};
}

double flops_per_s(const Hardware& device, Precision precision) {
  return kComputeEfficiency *
         (device.peak_flops(precision) > 0 ? device.peak_flops(precision) : device.bf16_flops);
}

double bytes_per_value(Precision precision) {
  constexpr double kBytes[] = {4, 2, 1, 1, 1, 1, 0.52, 0.5625};
  return kBytes[static_cast<int>(precision)];
}

}  // namespace

GemmModel::GemmModel(const Hardware& device, GemmShape shape)
    : shape_(shape),
      flops_per_s_(flops_per_s(device, shape.precision)),
      bytes_per_s_(kMemoryEfficiency * device.memory_bytes_per_s) {}

KernelTime GemmModel::operator()(int64_t m) const {
  if (m == 0) return {};
  const double weights = 1.0 * shape_.n * shape_.k;
  const double bytes = weights * bytes_per_value(shape_.precision) + 2.0 * m * (shape_.n + shape_.k);
  return roofline(2 * weights * m / flops_per_s_, bytes / bytes_per_s_, kLaunch_s);
}

KernelTime batched_gemm_time(const Hardware& device, int64_t batch, int64_t m, int64_t n, int64_t k,
                             Precision precision) {
  const double bytes = bytes_per_value(precision) * batch * (1.0 * m * n + 1.0 * m * k + 1.0 * n * k);
  return roofline(2.0 * batch * m * n * k / flops_per_s(device, precision),
                  bytes / (kMemoryEfficiency * device.memory_bytes_per_s), kLaunch_s);
}

AttentionModel::AttentionModel(const Hardware& device, AttentionShape shape)
    : shape_(shape),
      flops_per_s_(0.8 * flops_per_s(device, Precision::bf16)),
      bytes_per_s_(kMemoryEfficiency * device.memory_bytes_per_s) {}

KernelTime AttentionModel::operator()(const SegmentSums& segments) const {
  const double bytes =
      shape_.head_dim * (4.0 * segments.queries * shape_.heads +
                         2.0 * segments.keys * shape_.kv_heads * bytes_per_value(shape_.kv_precision));
  return roofline(4.0 * segments.pairs * shape_.heads * shape_.head_dim / flops_per_s_, bytes / bytes_per_s_,
                  3 * kLaunch_s);
}

ExpertsModel::ExpertsModel(const Hardware& device, ExpertsShape shape)
    : shape_(shape),
      flops_per_s_(0.7 * flops_per_s(device, shape.precision)),
      bytes_per_s_(kMemoryEfficiency * device.memory_bytes_per_s) {}

KernelTime ExpertsModel::operator()(int64_t tokens) const {
  const double weights = 3.0 * shape_.hidden * shape_.intermediate / shape_.expert_parallel;
  const double touched = shape_.experts * (1 - std::pow(1 - 1.0 * shape_.top_k / shape_.experts, tokens));
  return roofline(2 * weights * tokens * shape_.top_k / flops_per_s_,
                  touched * weights * bytes_per_value(shape_.precision) / bytes_per_s_, 6 * kLaunch_s);
}

ElementwiseModel::ElementwiseModel(const Hardware& device, ElementwiseKind /*kind*/)
    : bytes_per_s_(kMemoryEfficiency * device.memory_bytes_per_s) {}

KernelTime ElementwiseModel::operator()(int64_t bytes) const {
  return roofline(0, bytes / bytes_per_s_, 2e-6);
}

CollectiveModel::CollectiveModel(const Hardware& device, CollectiveShape shape) {
  const double passes = shape.op == Collective::all_reduce ? 2 : 1;
  const double sent = shape.op == Collective::send ? 1 : passes * (shape.devices - 1) / shape.devices;
  seconds_per_byte_ =
      sent / (0.7 * (shape.nodes > 1 ? shape.inter_node_bytes_per_s : device.link_bytes_per_s));
}

KernelTime CollectiveModel::operator()(int64_t bytes) const {
  const double link_s = bytes * seconds_per_byte_;
  if (link_s == 0) return {};
  return {link_s + 2 * kLaunch_s, 0, 0, link_s, 2 * kLaunch_s};
}

}  // namespace roofcast
