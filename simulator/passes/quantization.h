#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "simulator/graph/type.h"

namespace roofcast {

// A list of modules as quantisation configs write them: whole dotted parts of a name ("visual",
// "mlp.gate"), globs, or regular expressions after "re:".
class ModuleSet {
 public:
  void add(const std::string& entry, const Location& where);
  bool contains_any(const std::vector<std::string>& spellings) const;
  // Whether an entry could tell one layer from another.
  bool names_layers() const { return names_layers_; }

 private:
  struct Pattern;
  std::set<std::string, std::less<>> names_;
  std::vector<std::string> globs_;
  std::vector<std::shared_ptr<const Pattern>> patterns_;
  bool names_layers_ = false;
};

// Which linear layers are quantised, and how.
struct Quantization {
  struct Group {
    WeightFormat format;
    bool all_linears = true;
    ModuleSet targets;
  };

  std::string name = "none";  // For reports: "awq", "fp8_block", ...
  bool hypothetical = false;  // Asked for by flag, and needs a checkpoint other than the given one.
  bool online = false;        // The engine quantises while it loads.
  std::vector<Group> groups;
  ModuleSet ignored;
  bool covers_encoder = false;
  bool covers_head = false;
  bool fp8_kv_cache = false;
};

// From a config's `quantization_config`.
Quantization checkpoint_quantization(const Document& config);

// From a value of --quantization.
Quantization chosen_quantization(const std::string& name);
const std::vector<std::string>& quantization_names();

}  // namespace roofcast
