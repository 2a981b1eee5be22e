#include "simulator/accuracy/kernel_file.h"

#include <filesystem>
#include <map>

#include "simulator/calibration/kernel_rows.h"
#include "simulator/calibration/replay.h"
#include "simulator/support/text.h"

namespace roofcast {

Comparison compare_kernels(const CsvTable& table, const AccuracyOptions& options, Workspace& workspace) {
  const std::string& file = *table.header_location().file;
  if (!options.flags.empty() || !options.engine.empty())
    fail("--{} does not apply: {} times single kernels; leave it out",
         options.flags.empty() ? "engine" : options.flags[0].first, file);
  const std::string folder =
      lowercase(std::filesystem::absolute(file).lexically_normal().parent_path().filename().string());
  if (options.hardware.empty() && !contains(hardware_ids(), folder))
    fail("{} does not say which device it timed; give --hardware", file);
  const auto device = workspace.hardware({.hardware = options.hardware.empty() ? folder : options.hardware});

  const std::vector<KernelRow> rows = read_kernel_rows(table, false);
  std::vector<std::optional<double>> predicted_us;
  std::map<std::string, std::vector<double>> errors;
  for (const KernelRow& row : rows) {
    const double predicted_s = predict_latency_s(*device, row);
    predicted_us.emplace_back(predicted_s * 1e6);
    if (row.latency_s == 0) continue;
    for (const std::string_view group : {std::string_view(), row.variant}) {
      errors[std::string(group)].push_back(relative_error(predicted_s, row.latency_s));
    }
  }
  Comparison comparison = Comparison::of(table, std::string(kernel_file_name(rows[0].family)));
  comparison.add_predictions(table, "latency_us", predicted_us);
  for (const auto& [group, values] : errors) {
    if (group.empty() || errors.size() > 2) comparison.add_score("latency_us", group, values);
  }
  return comparison;
}

}  // namespace roofcast
