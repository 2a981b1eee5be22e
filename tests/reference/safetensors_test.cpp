#include <cmath>

#include "fixtures.h"

namespace roofcast::reference {
namespace {

using namespace testing;

std::string entry(const std::string& name, const std::string& dtype, const std::string& shape,
                  const std::string& offsets) {
  return fmt::format(R"("{}": {{"dtype": "{}", "shape": [{}], "data_offsets": [{}]}})", name, dtype, shape,
                     offsets);
}

std::string damaged_file_error(const std::string& bytes) {
  const Scratch scratch;
  return input_error([&] { Safetensors(scratch.write("bad.safetensors", bytes)).read("a"); });
}

TEST_CASE("safetensors values are decoded in each dtype") {
  const std::string header = "{" + entry("f16", "F16", "3", "0, 6") + "," +
                             entry("bf16", "BF16", "1", "6, 8") + "," + entry("f32", "F32", "1, 1", "8, 12") +
                             "," + entry("i64", "I64", "1", "12, 20") +
                             R"(, "__metadata__": {"format": "pt"}}  )";
  const std::string data = bytes_of<uint16_t>(0xC100) + bytes_of<uint16_t>(0x0001) +
                           bytes_of<uint16_t>(0x7C00) + bytes_of<uint16_t>(0x3FC0) + bytes_of(0.1F) +
                           bytes_of<int64_t>(-7);
  const Scratch scratch;
  const Safetensors file(scratch.write("all.safetensors", safetensors_bytes(header, data)));
  CHECK(file.read("f16").values == std::vector<float>{-2.5, 0x1p-24, INFINITY});
  CHECK(file.read("bf16", DType::f32, {1}).values == std::vector<float>{1.5});
  CHECK(file.read("f32", DType::f32, {Safetensors::kAnySize, 1}).values == std::vector<float>{0.1F});
  CHECK(file.read("i64").integers() == std::vector<int64_t>{-7});
  CHECK(input_error([&] { file.read("i64", DType::f32, {1}); }) == Has{"'i64' is i64[1], but"});
}

TEST_CASE("a file that is cut anywhere is refused") {
  const std::string whole =
      safetensors_bytes("{" + entry("a", "F32", "2", "0, 8") + "}", std::string(8, '\0'));
  for (size_t length = 0; length < whole.size(); ++length) {
    CHECK(damaged_file_error(whole.substr(0, length)) ==
          Has{length < whole.size() - 8 ? "bad.safetensors: is truncated inside its header"
                                        : "is truncated inside tensor 'a'"});
  }
  CHECK(damaged_file_error(whole + "x") == Has{"1 bytes after its last tensor"});
}

TEST_CASE("an inconsistent header is refused, naming the tensor") {
  const std::string data(8, '\x7f');
  for (const std::string& entries :
       {entry("a", "F32", "3", "0, 8"), entry("a", "F32", "-2, -1", "0, 8"), entry("a", "F32", "2.5", "0, 8"),
        entry("a", "F32", "2", "-8, 0"), entry("a", "F32", "2", "8, 0"), entry("a", "F32", "2", "8"),
        entry("a", "F8_E4M3", "8", "0, 8"), entry("a", "F32", "99999999, 99999999, 99999999", "0, 8"),
        entry("a", "F32", "2", "9223372036854775807, 8"), entry("a", "I64", "1", "0, 8"),
        std::string(R"("a": 3)"), entry("b", "F32", "2", "0, 8") + "," + entry("a", "F32", "1", "4, 8"),
        entry("b", "F32", "2", "0, 8")}) {
    CAPTURE(entries);
    CHECK(damaged_file_error(safetensors_bytes("{" + entries + "}", data)) == Has{"tensor 'a'"});
  }
  CHECK(damaged_file_error(safetensors_bytes("{\"a", data)) == Has{"bad.safetensors"});
  CHECK(damaged_file_error("version https://git-lfs.github.com/spec/v1\n") ==
        Has{"is not a safetensors file"});
}

}  // namespace
}  // namespace roofcast::reference
