#pragma once

#include <string>
#include <string_view>

namespace roofcast {

// Feeds bytes to one of our own parsers: "expression", "profile", "rules", "safetensors" or "range".
// Bad input is the expected outcome; anything else that escapes is a finding.
void run_fuzz_target(const std::string& target, std::string_view input);

}  // namespace roofcast
