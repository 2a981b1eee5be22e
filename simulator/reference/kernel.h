#pragma once

#include <memory>
#include <string_view>

#include "simulator/reference/rank.h"

namespace roofcast::reference {

using Tensors = std::vector<Tensor>;

// What a kernel really did, counted where it happens.
struct Counts {
  int64_t multiply_adds = 0;
  int64_t exchanged_bytes = 0;  // The whole buffer of a collective.
};

// Each is [tokens, KV heads, size].
struct KeysAndValues {
  Tensor keys, values;
};

// A simulated device. It reads another's tensors only in a collective.
struct Rank {
  using NodeInLayer = std::pair<int, int64_t>;

  int64_t index = 0;
  std::map<NodeInLayer, std::shared_ptr<const Tensors>> constants;  // Its shards of the weights.
  std::map<NodeInLayer, std::map<int64_t, KeysAndValues>> caches;   // By sequence.
  std::vector<std::shared_ptr<const Tensors>> results;              // By node.
  std::map<int, Tensor> slots;                                      // By stack_input.

  const Tensor& operator[](TensorId tensor) const { return results[tensor.node]->at(tensor.output); }
};

// One node, about to run on one rank.
struct KernelCall {
  const Graph& graph;
  int index;
  const Node& node;
  int64_t layer;
  const RankGrid& grid;
  const std::vector<Rank>& ranks;
  Rank& rank;
  const Feed& feed;
  const WeightSource& weights;
  Counts& counts;

  bool has(size_t input) const { return static_cast<bool>(node.inputs[input]); }
  const Tensor& in(size_t input) const { return rank[node.inputs[input]]; }
  // An input as every member of the node's `group` holds it.
  Tensors from_group(size_t input) const;
  // The part of a split into `parts` that is this rank's, in the node's `group`.
  int64_t own_part() const;

  const Value& operator[](std::string_view attribute) const { return node[attribute]; }
  int64_t size(std::string_view attribute) const { return feed.step.value_of(node[attribute].size()); }
  float real(std::string_view attribute) const { return node[attribute].real(); }
  DType dtype(std::string_view attribute) const { return parse_dtype(node[attribute].text()); }
  const std::vector<Segment>& segments(std::string_view attribute) const {
    return feed.segments(node[attribute].text());
  }
  // An input's integers, which must lie in [0, limit).
  std::vector<int64_t> indexes(size_t input, int64_t limit) const;
};

// Kernels compute in fp32, and the interpreter rounds each result once to its dtype. They work out the
// shapes of their results for themselves, so that the interpreter can check the inferred ones.
struct Kernel {
  using One = Tensor (*)(const KernelCall&);
  using Several = Tensors (*)(const KernelCall&);

  Kernel(const char* op_name, One run) : name(op_name), one(run) {}
  Kernel(const char* op_name, Several run) : name(op_name), several(run) {}
  Tensors operator()(const KernelCall& call) const;

  std::string_view name;
  One one = nullptr;
  Several several = nullptr;
};

const std::vector<Kernel>& all_kernels();
// Null if the operator has none.
const Kernel* find_kernel(std::string_view op_name);

}  // namespace roofcast::reference
