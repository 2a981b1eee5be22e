#pragma once

#include "simulator/reference/check.h"

// Comparing each fusion rule with the pattern that it replaces.
namespace roofcast::reference {

// The most that a fused result may differ from the unfused one, as a share of its largest magnitude.
double rule_tolerance(DType dtype);

// Seeded values for every input of the graph. The feed's symbols give their shapes.
void fill_inputs(Feed& feed, const Graph& graph, uint64_t seed);

// A check for each rule and dtype, over all the rule's forms and examples.
Validation validate_rules(const std::vector<const FusionRule*>& rules, uint64_t seed);

}  // namespace roofcast::reference
