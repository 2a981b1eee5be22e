#include "simulator/calibration/kernel_rows.h"

#include <algorithm>

#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr int64_t kLargestDimension = 1'000'000'000;
constexpr int64_t kLargestBuffer = 1'000'000'000'000'000;
constexpr int64_t kMostDevices = 100'000;

struct Format {
  Family family;
  std::string_view name;
  std::vector<std::string> columns;
};

// Where two match equally, the earlier wins.
const std::vector<Format>& formats() {
  static const std::vector<Format> all{
      {Family::gemm, "gemm", split("dtype m n k latency_us", ' ')},
      {Family::encoder, "attention_encoder", split("batch seq heads head_dim latency_us", ' ')},
      {Family::prefill, "attention_prefill",
       split("kv_dtype batch seq heads kv_heads head_dim latency_us", ' ')},
      {Family::decode, "attention_decode",
       split("kv_dtype batch context heads kv_heads head_dim latency_us", ' ')},
      {Family::experts, "moe",
       split("dtype routing tokens hidden intermediate experts top_k tp ep latency_us", ' ')},
      {Family::elementwise, "elementwise", split("op tokens width latency_us", ' ')},
      {Family::collective, "collective", split("op library devices bytes latency_us", ' ')},
  };
  return all;
}

// FNV-1a, with a final mix: the same on every platform, unlike std::hash.
uint64_t key_of(std::initializer_list<int64_t> values) {
  uint64_t key = 0xcbf29ce484222325;
  for (const int64_t value : values) key = (key ^ static_cast<uint64_t>(value)) * 0x100000001b3;
  key = (key ^ (key >> 31)) * 0xbf58476d1ce4e5b9;
  return key ^ (key >> 29);
}

class RowReader {
 public:
  RowReader(const CsvTable& table, size_t index, Family family)
      : table_(table), index_(index), row_{family} {}

  KernelRow read(bool needs_latency) {
    switch (row_.family) {
      case Family::gemm: read_gemm(); break;
      case Family::experts: read_experts(); break;
      case Family::elementwise: read_elementwise(); break;
      case Family::collective: read_collective(); break;
      default: read_attention();
    }
    if (!needs_latency && !table_.find_cell(index_, "latency_us")) return row_;
    const double latency_us = cell("latency_us").positive_real();
    if (latency_us < 1e-3 || latency_us > 1e12) cell("latency_us").expected("between 0.001 and 1e12");
    row_.latency_s = latency_us * kMicrosecond;
    return row_;
  }

 private:
  CsvCell cell(std::string_view column) const { return table_.cell(index_, column); }

  int64_t size(std::string_view column, int64_t largest = kLargestDimension) const {
    const int64_t value = cell(column).positive_integer();
    if (value > largest) cell(column).expected("at most " + format_count(largest));
    return value;
  }

  // Sets the variant, and returns its index. fp16 runs as bf16 does.
  size_t read_dtype(std::string_view column) {
    const std::vector<std::string>& names = variants_of(row_.family);
    const bool half = contains({"fp16", "float16", "bfloat16"}, lowercase(cell(column).text()));
    const size_t index = half ? std::ranges::find(names, "bf16") - names.begin() : cell(column).choice(names);
    row_.variant = names[index];
    return index;
  }

  void read_gemm() {
    const auto precision = static_cast<Precision>(read_dtype("dtype"));
    row_.size = size("m");
    const GemmShape shape{size("n"), size("k"), precision};
    row_.shape = shape;
    row_.shape_key = key_of({shape.n, shape.k});
  }

  void read_attention() {
    const bool causal = row_.family != Family::encoder;
    row_.variant = "bf16";
    if (causal) read_dtype("kv_dtype");
    row_.segments = size("batch");
    row_.size = size(row_.family == Family::decode ? "context" : "seq");
    if (row_.family != Family::decode && 1.0 * row_.segments * row_.size * row_.size > 1e18) {
      cell("seq").expected("short enough that the batch has at most 1e18 query-key pairs");
    }
    const int64_t heads = size("heads");
    const AttentionShape shape{heads, causal ? size("kv_heads", heads) : heads, size("head_dim"), causal,
                               row_.variant == "fp8" ? Precision::fp8 : Precision::bf16};
    row_.shape = shape;
    row_.shape_key = key_of({shape.heads, shape.kv_heads, shape.head_dim});
  }

  void read_experts() {
    const auto precision = static_cast<Precision>(read_dtype("dtype"));
    const Routing routing =
        cell("routing").choice({"balanced", "skewed"}) == 0 ? Routing::balanced : Routing::power_law;
    row_.size = size("tokens");
    const int64_t intermediate = size("intermediate");
    const int64_t experts = size("experts");
    const ExpertsShape shape{size("hidden"),
                             ceil_div(intermediate, size("tp", intermediate)),
                             experts,
                             size("top_k", experts),
                             size("ep", experts),
                             precision,
                             routing};
    row_.shape = shape;
    row_.shape_key = key_of({shape.hidden, intermediate, experts, shape.top_k});
  }

  void read_elementwise() {
    static const std::vector<std::string> names{"add",    "rms_norm",     "rope",
                                                "swiglu", "add_rms_norm", "ada_layer_norm"};
    constexpr std::string_view kVariants[] = {"generic", "rms_norm", "rope",
                                              "swiglu",  "rms_norm", "rms_norm"};
    constexpr double kBytesPerElement[] = {6, 4, 4, 6, 8, 4};
    const size_t op = cell("op").choice(names);
    row_.variant = kVariants[op];
    row_.size = size("tokens");
    row_.shape = ElementwiseShape{size("width"), kBytesPerElement[op]};
    row_.shape_key = key_of({size("width")});
  }

  void read_collective() {
    static const std::vector<std::string> names{"all_reduce", "all_gather", "reduce_scatter", "all_to_all",
                                                "send"};
    const CollectiveShape shape{.op = static_cast<Collective>(cell("op").choice(names)),
                                .devices = static_cast<int>(size("devices", kMostDevices)),
                                .engine_kernel = cell("library").choice({"nccl", "engine"}) == 1};
    if (shape.devices < 2) cell("devices").expected("2 or more");
    row_.variant = fit_variant(shape);
    row_.size = size("bytes", kLargestBuffer);
    row_.shape = shape;
    // There are too few device counts to hold one out.
    row_.shape_key = key_of({shape.devices, row_.size});
  }

  const CsvTable& table_;
  size_t index_;
  KernelRow row_;
};

}  // namespace

std::string_view kernel_file_name(Family family) {
  return std::ranges::find(formats(), family, &Format::family)->name;
}

const std::vector<std::string>& kernel_columns() {
  static const std::vector<std::string> columns = [] {
    std::vector<std::string> all;
    for (const Format& format : formats()) {
      std::ranges::copy_if(format.columns, std::back_inserter(all),
                           [&](const std::string& column) { return !contains(all, column); });
    }
    return all;
  }();
  return columns;
}

std::optional<Family> recognise_kernel_file(const CsvTable& table) {
  std::optional<Family> best;
  int64_t best_score = 0;
  for (const Format& format : formats()) {
    const int64_t present = std::ranges::count_if(
        format.columns, [&](const std::string& column) { return table.find_column(column).has_value(); });
    const int64_t missing = std::ssize(format.columns) - present;
    const int64_t score = 2 * present - missing;
    if (missing > (table.find_column("latency_us") ? 2 : 1) || score <= best_score) continue;
    best_score = score;
    best = format.family;
  }
  return best;
}

std::vector<KernelRow> read_kernel_rows(const CsvTable& table, bool needs_latency) {
  const auto family = recognise_kernel_file(table);
  if (!family) {
    std::string kinds;
    for (const Format& format : formats())
      kinds += fmt::format("\n  {}: {}", format.name, join(format.columns, ", "));
    fail_at(table.header_location(), "these are not the columns of a kernel file; use one of:{}", kinds);
  }
  if (table.rows() == 0)
    fail_at(table.header_location(), "has no rows below the header; add the measurements");
  std::vector<KernelRow> rows;
  rows.reserve(table.rows());
  for (size_t index = 0; index < table.rows(); ++index)
    rows.push_back(RowReader(table, index, *family).read(needs_latency));
  return rows;
}

}  // namespace roofcast
