// Each fusion rule's reference kernel beside the unfused graph that it replaces, and a whole validation.
// These time the interpreter on the CPU; a device's times come from the cost model.
#include <benchmark/benchmark.h>

#include "simulator/reference/golden.h"
#include "simulator/reference/rule_check.h"

namespace roofcast::reference {
namespace {

constexpr int64_t kTokens = 256;

// In place of the rules' tiny examples, which would time only the interpreter's bookkeeping.
constexpr const char* kExamples = R"(
swiglu: {gate: [tokens, 1024], up: [tokens, 1024]}
grouped_experts:
  x: [tokens, 256]
  ids: top_k(input('scores', [tokens, 4], 'f32'), 2)
  weights: input('weights', [tokens, 2], 'f32')
  gate: weight('gate', [4, 128, 256], dtype)
  up: weight('up', [4, 128, 256], dtype)
  down: weight('down', [4, 256, 128], dtype)
flash_attention: {q: [tokens, 8, 64], k: [tokens, 2, 64], v: [tokens, 2, 64]}
rms_norm: {x: [tokens, 1024], w: [1024]}
add_rms_norm: {a: [tokens, 1024], b: [tokens, 1024], w: [1024]}
layer_norm: {x: [tokens, 1024], w: [1024], b: [1024]}
ada_layer_norm: {x: [1, tokens, 1024], modulation: [1, 3072], w: none, b: none}
merge_qkv: {x: [4096, 16]}
merge_gate_up: {x: [4096, 16]}
rope_neox: &rope {q: [1, 8, tokens, 64], k: [1, 2, tokens, 64], cos: [1, 1, tokens, 64], sin: [1, 1, tokens, 64]}
rope_interleaved: *rope
rope_pairs: *rope
rope_partial: {q: [1, 8, tokens, 64], k: [1, 2, tokens, 64], cos: [1, 1, tokens, 32], sin: [1, 1, tokens, 32]}
route: {logits: [4096, 8]}
)";

void time_rule(benchmark::State& state, const FusionRule* rule, Interpreter RuleExample::*stage) {
  RuleForm form = rule->forms.front();
  form.more_examples = {parse_named_formulas(parse_yaml(kExamples, "examples")[rule->name])};
  RuleExample example(form, DType::bf16, 1, 0);
  if (example.fired.empty()) return state.SkipWithError("the rule does not fire on its example");
  Interpreter& interpreter = example.*stage;
  std::vector<Feed> feeds{{.step = {.tokens = kTokens}}};
  for (const char* list : {"sequences", "frames", "windows"}) feeds[0].add(list, {kTokens});
  fill_inputs(feeds[0], interpreter.graph(), 0);
  interpreter.run(feeds);  // Loads the weights.
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(interpreter.run(feeds));
}

void time_validation(benchmark::State& state, const char* name) {
  for ([[maybe_unused]] auto iteration : state) {
    const Golden golden(fmt::format("{}/tests/golden/{}", ROOFCAST_SOURCE_DIR, name));
    benchmark::DoNotOptimize(
        validate_golden(golden, {{{2}}, false, select_rules(builtin_fusion_rules(), "all")}));
  }
}

[[maybe_unused]] const bool registered = [] {
  for (const FusionRule& rule : builtin_fusion_rules()) {
    for (const auto& [name, stage] :
         {std::pair("unfused", &RuleExample::unfused), std::pair("fused", &RuleExample::fused)}) {
      benchmark::RegisterBenchmark(fmt::format("fusion/{}/{}", rule.name, name).c_str(), time_rule, &rule,
                                   stage)
          ->Unit(benchmark::kMillisecond);
    }
  }
  for (const char* name : {"qwen2_5_vl", "glm4v_moe"}) {
    benchmark::RegisterBenchmark(fmt::format("validate/{}", name).c_str(), time_validation, name)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace roofcast::reference
