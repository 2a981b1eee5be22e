#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "simulator/kernels/kernels.h"
#include "simulator/support/csv.h"

namespace roofcast {

struct ElementwiseShape {
  int64_t width = 0;
  double bytes_per_element = 0;
};

// One timed kernel of a measurement file.
struct KernelRow {
  Family family = Family::gemm;
  std::string_view variant;  // One of variants_of(family).
  std::variant<GemmShape, AttentionShape, ExpertsShape, ElementwiseShape, CollectiveShape> shape;
  int64_t size = 0;      // m, tokens or bytes; for attention, the length of each segment.
  int64_t segments = 1;  // For attention.
  double latency_s = 0;
  // Rows with the same key differ only in sizes that change while a model runs. They are held out together.
  uint64_t shape_key = 0;
};

// The usual name of a family's file, without ".csv": "attention_prefill".
std::string_view kernel_file_name(Family family);

// The columns of all kinds of kernel file, by which load_csv finds the header.
const std::vector<std::string>& kernel_columns();

// The kind of kernel file that the columns show; nothing if they are those of some other file. A kernel file
// that lacks a column or two is still recognised, so that reading it names them.
std::optional<Family> recognise_kernel_file(const CsvTable& table);

// One row for each of the table's, in order. Fails unless it is a kernel file with at least one row.
// Without `needs_latency`, a row that has none gets 0.
std::vector<KernelRow> read_kernel_rows(const CsvTable& table, bool needs_latency = true);

}  // namespace roofcast
