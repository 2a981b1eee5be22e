#include "simulator/workload/step.h"

#include <algorithm>

#include "simulator/support/error.h"

namespace roofcast {

const std::vector<std::string>& symbol_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all{"tokens",       "sampled",     "visual_tokens", "gathered_tokens", "batch",
                                 "image_tokens", "text_tokens", "latent_height", "latent_width"};
    for (const char* list : {"sequences", "frames", "windows"}) {
      for (const char* sum :
           {"count", "queries", "keys", "pairs", "longest", "longest_keys", "decodes", "decode_keys"}) {
        all.push_back(fmt::format("{}.{}", list, sum));
      }
    }
    if (all.size() != Step().symbol_values().size()) bug("Step and its symbol names differ");
    return all;
  }();
  return names;
}

int64_t Step::value_of(const Expr& expr) const {
  const auto values = symbol_values();
  return expr.evaluate([&](const std::string& name) {
    return values.at(std::ranges::find(symbol_names(), name) - symbol_names().begin());
  });
}

SegmentList segment_list(const std::string& name) {
  if (name == "sequences") return &Step::sequences;
  if (name == "frames") return &Step::frames;
  if (name == "windows") return &Step::windows;
  throw InputError(unknown_name("segment list", name, {"sequences", "frames", "windows"}));
}

Expr segment_sum(const std::string& list, const std::string& sum) {
  segment_list(list);
  return Expr::symbol(list + "." + sum);
}

}  // namespace roofcast
