#include "simulator/accuracy/memory_file.h"

#include <algorithm>
#include <cmath>

#include "simulator/deployment/flags.h"
#include "simulator/estimate/figures.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr double kWeightsTolerance = 0.02;
constexpr double kCacheTolerance = 0.03;
constexpr double kCacheToleranceGib = 0.5;

struct Start {
  Settings settings;
  bool memory_known = false;  // Otherwise the default device stands in, which is enough for the weights.
};

class RowReader {
 public:
  RowReader(const CsvTable& table, size_t row) : table_(table), row_(row) {}

  std::string text(const char* column) const {
    const auto cell = table_.find_cell(row_, column);
    return cell ? std::string(cell->text()) : "";
  }

  Start read(const AccuracyOptions& options) {
    Setup& setup = start_.settings.setup;
    setup.model = text("base_model").empty() ? text("model") : text("base_model");
    setup.engine = lowercase(text("engine"));
    if (!text("engine_version").empty()) setup.engine += "@" + text("engine_version");

    read_device(options.hardware);
    read_weights();
    for (const char* column :
         {"tp", "pp", "gpu_memory_utilization", "max_model_len", "max_num_batched_tokens", "max_num_seqs"}) {
      if (const auto cell = table_.find_cell(row_, column))
        set(column, fmt::format("{}", cell->positive_real()));
    }
    if (!text("kv_dtype").empty()) set("kv-cache-dtype", text("kv_dtype"));
    for (const std::string& limit : split(lowercase(text("mm_limits")), ';')) {
      const std::vector<std::string> pair = split(limit, '=');
      if (pair[0] == "image" || pair[0] == "video") {
        set("limit-mm-per-prompt", limit);
      } else if (!limit.empty() && limit != "default") {
        set(pair[0], pair.size() > 1 ? pair[1] : "true");
      }
    }
    start_.settings.limits.engine_defaults = true;
    start_.settings.workload.input_len = start_.settings.workload.output_len = 1;
    options.apply_to(start_.settings);
    return start_;
  }

 private:
  void set(const std::string& flag, const std::string& value) {
    located(table_.where(row_), [&] { apply_flag(start_.settings, flag, value); });
  }

  // A log may name a device without its form factor, or one that has no spec, but give its memory.
  void read_device(const std::string& chosen) {
    Setup& setup = start_.settings.setup;
    const std::string name = lowercase(text("hardware"));
    start_.memory_known = !chosen.empty();
    for (const std::string& id : hardware_ids()) {
      if (id != name && !id.starts_with(name + "-")) continue;
      setup.hardware = id;
      start_.memory_known = true;
    }
    if (const auto total = table_.find_cell(row_, "gpu_total_gib"); total && chosen.empty()) {
      setup.overrides = {fmt::format("hardware.memory_gib={}", total->positive_real()),
                         "hardware.reserved_memory_gib=0"};
      start_.memory_known = true;
    }
  }

  void read_weights() {
    const std::string dtype = lowercase(text("weight_dtype"));
    if (contains({"bf16", "fp16", "fp32"}, dtype)) return set("dtype", dtype);
    // FP8 weights from the 16-bit checkpoint itself were quantised while loading.
    const bool online = dtype == "fp8" && text("model") == text("base_model");
    if (!dtype.empty()) set("quantization", online ? "fp8_online" : split(dtype, '-')[0]);
  }

  const CsvTable& table_;
  size_t row_;
  Start start_;
};

struct Quantity {
  const char* column;
  const char* scored_by;
  std::vector<std::optional<double>> predicted;
};

bool on_target(const Quantity& quantity, double predicted, double measured) {
  const double error = std::abs(relative_error(predicted, measured));
  if (std::string_view(quantity.column) == "weights_gib") return error <= kWeightsTolerance;
  return error <= kCacheTolerance || std::abs(predicted - measured) <= kCacheToleranceGib;
}

void score(Comparison& comparison, const CsvTable& table, const Quantity& quantity) {
  std::vector<double> errors;
  int64_t scored = 0;
  int64_t hits = 0;
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto measured = table.find_cell(row, quantity.column);
    const auto mark = table.find_cell(row, quantity.scored_by);
    if (!measured || (table.find_column(quantity.scored_by) && (!mark || mark->real() == 0))) continue;
    // An engine that cannot start logs a cache of less than nothing.
    const bool overdrawn = std::string_view(quantity.column) == "kv_cache_gib" && measured->real() < 0;
    if (!overdrawn && measured->measurement() == 0) continue;
    ++scored;
    const std::optional<double>& predicted = quantity.predicted[row];
    if (!predicted) continue;
    errors.push_back(relative_error(*predicted, measured->real()));
    if (on_target(quantity, *predicted, measured->real())) {
      ++hits;
    } else {
      comparison.notes.push_back(fmt::format("{}{} misses on {}: predicted {:.2f}, measured {:.2f}",
                                             table.where(row).prefix(), RowReader(table, row).text("id"),
                                             quantity.column, *predicted, measured->real()));
    }
  }
  comparison.add_score(quantity.column, "", errors);
  const bool weights = std::string_view(quantity.column) == "weights_gib";
  if (scored > 0)
    comparison.notes.push_back(fmt::format("{}: {} of {} scored rows are within {}", quantity.column, hits,
                                           scored, weights ? "2%" : "3% or 0.5 GiB"));
}

}  // namespace

Comparison compare_memory(const CsvTable& table, const AccuracyOptions& options, Workspace& workspace) {
  Comparison comparison = Comparison::of(table, "memory");
  const std::vector<std::optional<double>> unknown(table.rows());
  Quantity weights{"weights_gib", "score_weights", unknown};
  Quantity cache{"kv_cache_gib", "score_kv", unknown};
  auto activations = unknown;
  auto runtime = unknown;
  auto tokens = unknown;
  for (size_t row = 0; row < table.rows(); ++row) {
    const Start start = RowReader(table, row).read(options);
    try {
      const auto deployment = workspace.deploy(start.settings.setup);
      const MemoryBudget memory = size_up(*deployment, start.settings.limits, start.settings.workload).memory;
      const StageMemory& first = memory.stages[0];
      const auto gib = [](double bytes) { return bytes / kGiB; };
      weights.predicted[row] = gib(first.weights_bytes);
      if (!start.memory_known) continue;
      activations[row] = gib(first.activation_bytes);
      runtime[row] = gib(first.overhead_bytes);
      cache.predicted[row] = gib(first.kv_cache_bytes);
      tokens[row] = memory.kv_cache_tokens;
    } catch (const InputError& error) {
      comparison.notes.push_back(table.where(row).prefix() +
                                 "not predicted: " + split(error.what(), '\n')[0]);
    }
  }
  comparison.add_predictions(table, weights.column, weights.predicted);
  comparison.add_predictions(table, "activation_gib", activations);
  comparison.add_predictions(table, "non_torch_gib", runtime);
  comparison.add_predictions(table, cache.column, cache.predicted);
  comparison.add_predictions(table, "kv_cache_tokens", tokens);
  score(comparison, table, weights);
  score(comparison, table, cache);
  return comparison;
}

}  // namespace roofcast
