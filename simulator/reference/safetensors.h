#pragma once

#include <map>
#include <string>

#include "simulator/reference/tensor.h"

namespace roofcast::reference {

// A file of F32, BF16, F16 and I64 tensors. Every fault is bad input that names the file and the tensor.
class Safetensors {
 public:
  explicit Safetensors(const std::string& path);

  const Location& where() const { return where_; }
  bool has(const std::string& name) const { return entries_.contains(name); }
  Tensor read(const std::string& name) const;

  static constexpr int64_t kAnySize = -1;
  // Also requires the shape, and integers for i64 or else floating-point values, which it rounds.
  Tensor read(const std::string& name, DType dtype, const Dims& dims) const;

 private:
  struct Entry {
    DType dtype;
    Dims dims;
    int64_t begin, end;  // In `data_`.
  };

  static Entry parse_entry(const Document& description);

  Location where_;
  std::string data_;
  std::map<std::string, Entry> entries_;
};

}  // namespace roofcast::reference
