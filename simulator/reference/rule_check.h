#pragma once

#include "simulator/reference/check.h"

// Comparing each fusion rule with the pattern that it replaces.
namespace roofcast::reference {

// The most that a fused result may differ from the unfused one, as a share of its largest magnitude.
double rule_tolerance(DType dtype);

// A rule's pattern on an example, before and after that one form fuses it, with the same seeded weights.
struct RuleExample {
  RuleExample(const RuleForm& form, DType dtype, size_t example, uint64_t seed);

  FusionCounts fired;  // Empty if the form did not match.
  Interpreter unfused;
  Interpreter fused;
};

// Seeded values for every input of the graph. The feed's symbols give their shapes.
void fill_inputs(Feed& feed, const Graph& graph, uint64_t seed);

// A check for each rule and dtype, over all the rule's forms and examples.
Validation validate_rules(const std::vector<const FusionRule*>& rules, uint64_t seed);

}  // namespace roofcast::reference
