#pragma once

#include <map>
#include <string>

#include "helpers.h"
#include "simulator/reference/golden.h"

namespace roofcast::testing {

std::string golden_path(const std::string& name);
std::vector<const FusionRule*> all_rules();

// The goldens of tests/golden that have a decoder.
const std::vector<std::string>& language_goldens();

// The bytes of a safetensors file.
std::string safetensors_bytes(const std::string& header, const std::string& data);

// A copy of a golden, to be damaged.
class GoldenCopy {
 public:
  explicit GoldenCopy(const std::string& name);

  std::string folder() const { return scratch_.path(); }
  // Replaces text that must occur in the file. In a safetensors header, the length must stay the same.
  void replace(const std::string& file, const std::string& from, const std::string& to) const;
  // Overwrites a tensor's first element.
  void overwrite(const std::string& file, const std::string& tensor, const std::string& element) const;
  void write(const std::string& file, const std::string& bytes) const { scratch_.write(file, bytes); }
  std::string read(const std::string& file) const;

 private:
  Scratch scratch_;
};

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

}  // namespace roofcast::testing
