#pragma once

#include <functional>

#include "simulator/graph/graph.h"
#include "simulator/workload/step.h"

// Sums over a graph, each node counted once for every layer that runs it.
namespace roofcast {

// How many times a node counts: Graph::repeats, or less for one stage of a pipeline.
using Repeats = std::function<int64_t(const Node&)>;

// Tied weights count once, and buffers not at all.
int64_t count_parameters(const Graph& graph);
int64_t weight_bytes(const Graph& graph, const Repeats& repeats = {});
int64_t kv_bytes_per_token(const Graph& graph, const Repeats& repeats = {});

// What a graph computes in one run. FLOPs of large workloads pass 64 bits, so they are wide; a long
// double holds every integer below 2^64 exactly.
class FlopCounter {
 public:
  explicit FlopCounter(const Graph& graph);
  long double linear(const Step& step) const;
  long double attention(const Step& step) const;

 private:
  Expr linear_;
  Expr attention_;
};

// The expression's value without the 64-bit limit on its sum and products.
long double wide_value(const Expr& expr, const Step& step);

}  // namespace roofcast
