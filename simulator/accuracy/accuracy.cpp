#include "simulator/accuracy/accuracy.h"

#include <algorithm>

#include "simulator/accuracy/diffusion_file.h"
#include "simulator/accuracy/kernel_file.h"
#include "simulator/accuracy/memory_file.h"
#include "simulator/accuracy/serving_file.h"
#include "simulator/calibration/kernel_rows.h"

namespace roofcast {

Comparison Comparison::of(const CsvTable& table, std::string kind) {
  Comparison comparison{*table.header_location().file, std::move(kind), table.header()};
  for (size_t row = 0; row < table.rows(); ++row) {
    std::vector<std::string>& cells = comparison.rows.emplace_back();
    for (size_t column = 0; column < table.header().size(); ++column)
      cells.emplace_back(table.cell(row, column).text());
  }
  return comparison;
}

void Comparison::add_predictions(const CsvTable& table, const std::string& column,
                                 const std::vector<std::optional<double>>& values) {
  const std::string name = "predicted_" + column;
  size_t at = std::ranges::find(columns, name) - columns.begin();
  if (at == columns.size()) {  // Otherwise the file is an earlier output, and its predictions are replaced.
    if (const auto measured = table.find_column(column))
      at = std::ranges::find(columns, table.header()[*measured]) - columns.begin() + 1;
    columns.insert(columns.begin() + at, name);
    for (auto& cells : rows) cells.insert(cells.begin() + at, "");
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    const std::optional<double>& value = values[row];
    rows[row][at] = value ? fmt::format("{:.{}g}", *value, *value < 1e5 ? 6 : 12) : "";
  }
}

void Comparison::add_score(std::string quantity, std::string group,
                           const std::vector<double>& relative_errors) {
  if (!relative_errors.empty())
    scores.push_back({std::move(quantity), std::move(group), summarise_errors(relative_errors)});
}

void AccuracyOptions::apply_to(Settings& settings) const {
  for (const auto& [flag, value] : flags) apply_flag(settings, flag, value);
  if (!hardware.empty()) settings.setup.hardware = hardware;
  if (!engine.empty()) settings.setup.engine = engine;
}

Comparison compare_file(const std::string& path, const AccuracyOptions& options, Workspace& workspace) {
  if (is_benchmark_result(path)) return compare_serving(load_serving_table(path), options, workspace);
  std::vector<std::string> known = kernel_columns();
  known.insert(known.end(), serving_columns().begin(), serving_columns().end());
  known.insert(known.end(), {"weights_gib", "kv_cache_gib", "output_image"});
  const CsvTable table = load_csv(path, known);
  if (table.find_column("output_image")) return compare_diffusion(table, options, workspace);
  if (table.find_column("weights_gib") || table.find_column("weight_dtype"))
    return compare_memory(table, options, workspace);

  if (is_serving_table(table)) return compare_serving(table, options, workspace);
  if (recognise_kernel_file(table)) return compare_kernels(table, options, workspace);
  fail_at(table.header_location(),
          "these columns are those of no kind of measurement file; docs/accuracy.md lists the kinds");
}

}  // namespace roofcast
