#include "tools/cli/same_file.h"

#include <filesystem>

namespace roofcast {

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code missing;
  return fs::equivalent(a, b, missing) ||
         fs::absolute(a, missing).lexically_normal() == fs::absolute(b, missing).lexically_normal();
}

}  // namespace roofcast
