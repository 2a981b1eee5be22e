#pragma once

#include "simulator/reference/kernel.h"

namespace roofcast::reference {

constexpr int64_t kMostRanks = 64;

struct NamedTensor {
  std::string name;
  Tensor tensor;
};

// What one rank produced in a run.
struct RankResult {
  std::map<std::string, Tensor> outputs;
  std::vector<NamedTensor> probes;  // In the order they were computed, named with their layer.
  std::vector<Counts> counts;       // By node, summed over layers.

  const Tensor& output(const std::string& name) const;
};

// Runs a graph of any stage on simulated ranks, node by node in lockstep. Weights and KV caches last
// from one run to the next. A result whose shape or dtype is not the inferred one is a bug of ours.
class Interpreter {
 public:
  Interpreter(Graph graph, WeightSource weights, RankGrid grid = {});

  const Graph& graph() const { return graph_; }
  const RankGrid& grid() const { return grid_; }

  // Takes a feed for each rank.
  std::vector<RankResult> run(const std::vector<Feed>& feeds);
  // A rank's share of a sequence's cache in a layer; null if it has none.
  const KeysAndValues* cache(int64_t rank, int64_t layer, int64_t sequence) const;

 private:
  void refuse_if_too_large(const std::vector<Feed>& feeds) const;
  void run_node(int index, int64_t layer, const std::vector<Feed>& feeds, std::vector<RankResult>& results);

  Graph graph_;
  WeightSource weights_;
  RankGrid grid_;
  std::vector<Rank> ranks_;
};

}  // namespace roofcast::reference
