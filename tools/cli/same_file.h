#pragma once

#include <string>

namespace roofcast {

// Whether two paths name one file, which need not exist yet.
bool is_same_file(const std::string& a, const std::string& b);

}  // namespace roofcast
