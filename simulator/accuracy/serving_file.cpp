#include "simulator/accuracy/serving_file.h"

#include <map>

#include "simulator/support/text.h"

namespace roofcast {

Comparison compare_serving(const CsvTable& table, const AccuracyOptions& options, Workspace& workspace) {
  const bool encoder_only = !table.find_column("output_len");
  Comparison comparison = Comparison::of(table, encoder_only ? "vision_encoder" : "serving");
  const std::vector<ServingRow> rows = read_serving_rows(table, options);
  std::vector<Latencies> predicted(rows.size());
  std::vector<std::string> groups(rows.size());
  std::map<Setup, std::shared_ptr<const Deployment>> deployments;
  for (size_t i = 0; i < rows.size(); ++i) {
    try {
      auto& deployment = deployments[rows[i].settings.setup];
      if (!deployment) deployment = workspace.deploy(rows[i].settings.setup);
      predicted[i] = predict(*deployment, rows[i]);
      groups[i] = deployment->engine.name + ", " + split(deployment->model->id, '/').back();
    } catch (const InputError& error) {
      comparison.notes.push_back(rows[i].where.prefix() + "not predicted: " + split(error.what(), '\n')[0]);
    }
  }
  for (size_t quantity = 0; quantity < kLatencyColumns.size(); ++quantity) {
    if (encoder_only != (quantity == kEncoder)) continue;
    std::vector<std::optional<double>> values;
    std::map<std::string, std::vector<double>> errors;
    for (size_t i = 0; i < rows.size(); ++i) {
      const auto& value = values.emplace_back(predicted[i][quantity]);
      const auto& measured = rows[i].measured[quantity];
      if (!rows[i].scored || !value || !measured) continue;
      for (const std::string& group : {std::string(), groups[i]})
        errors[group].push_back(relative_error(*value, *measured));
    }
    comparison.add_predictions(table, kLatencyColumns[quantity], values);
    for (const auto& [group, relative] : errors) {
      if (group.empty() || errors.size() > 2)
        comparison.add_score(kLatencyColumns[quantity], group, relative);
    }
  }
  return comparison;
}

}  // namespace roofcast
