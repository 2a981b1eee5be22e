#pragma once

#include <optional>
#include <vector>

#include "simulator/language/evaluator.h"
#include "simulator/passes/fusion_rule.h"

namespace roofcast {

struct Match {
  Evaluator::Scope bindings;    // The rule's tensors and constants.
  std::vector<int> nodes;       // Those that the replacement stands for.
  std::vector<TensorId> roots;  // In the order of Pattern::roots.
};

// A match of the form whose last root is an output of `anchor`, using no node that is `taken`.
// Operands of + and * match in either order. A match is refused if anything outside it reads one of
// its intermediates.
std::optional<Match> match_at(const Graph& graph, const RuleForm& form, int anchor,
                              const std::vector<bool>& taken);

}  // namespace roofcast
