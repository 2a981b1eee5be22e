#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "simulator/accuracy/accuracy.h"
#include "simulator/serving/traffic.h"

namespace roofcast {

// The measured columns. All but the last are means over a benchmark's requests.
enum Latency : size_t { kTtft, kTpot, kEndToEnd, kEncoder };
constexpr std::array<const char*, 4> kLatencyColumns{"ttft_ms", "tpot_ms", "e2e_ms", "encoder_ms"};
using Latencies = std::array<std::optional<double>, kLatencyColumns.size()>;

// One run of a serving benchmark, or one timing of a vision encoder.
struct ServingRow {
  Location where;
  Settings settings;
  Traffic traffic;
  bool encoder_only = false;
  bool scored = true;
  Latencies measured;
};

// For finding the header.
const std::vector<std::string>& serving_columns();
bool is_serving_table(const CsvTable& table);
// Whether the path names the result file of `vllm bench serve`.
bool is_benchmark_result(const std::string& path);
// A CSV file, or such a result as a table of one row.
CsvTable load_serving_table(const std::string& path);

// A column that is named like a flag of `simulate` sets that flag.
std::vector<ServingRow> read_serving_rows(const CsvTable& table, const AccuracyOptions& options);

// What `simulate` gives for the row. Fails if the row cannot run.
Latencies predict(const Deployment& deployment, const ServingRow& row);

}  // namespace roofcast
