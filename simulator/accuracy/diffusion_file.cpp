#include "simulator/accuracy/diffusion_file.h"

#include <map>

#include "simulator/deployment/flags.h"
#include "simulator/estimate/diffusion_figures.h"
#include "simulator/support/files.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr int64_t kLargePixels = int64_t{1024} * 1024;

// The flags that the row states, in columns of their names.
Settings read_row(const CsvTable& table, size_t row) {
  Settings settings;
  settings.setup.model = table.cell(row, "model").text();
  for (const char* column : {"hardware", "engine", "output_image", "steps", "guidance", "image", "batch",
                             "input_len", "quantization", "tp", "ulysses_degree", "cfg_parallel_size"}) {
    if (const auto cell = table.find_cell(row, column))
      located(cell->where(), [&] { apply_flag(settings, column, std::string(cell->text())); });
  }

  return settings;
}

// Devices that no column accounts for go to the layout that a note such as "CFG parallel 2" names, and
// the rest to sequence parallelism.
void fill_layout(Setup& setup, const CsvTable& table, size_t row) {
  const auto cell = table.find_cell(row, "devices");
  if (!cell || cell->positive_integer() == setup.devices()) return;
  const auto notes = table.find_cell(row, "notes");
  if (notes && lowercase(notes->text()).find("cfg parallel 2") != std::string::npos) setup.cfg_parallel = 2;
  if (cell->integer() % setup.devices() != 0 || cell->integer() > INT16_MAX)
    cell->expected(fmt::format("a small multiple of the layout's {} devices", setup.devices()));
  setup.ulysses *= cell->integer() / setup.devices();
}

std::string group_of(const Settings& settings, const DiffusionFigures& figures) {
  return fmt::format("{}, {} 1024 px", settings.setup.devices() == 1 ? "one device" : "several devices",
                     figures.job.output.pixels() >= kLargePixels ? "from" : "below");
}

}  // namespace

Comparison compare_diffusion(const CsvTable& table, const AccuracyOptions& options, Workspace& workspace) {
  Comparison comparison = Comparison::of(table, "diffusion");
  std::vector<std::optional<double>> predicted_ms(table.rows());
  std::map<std::string, std::vector<double>> errors;
  for (size_t row = 0; row < table.rows(); ++row) {
    Settings settings = read_row(table, row);
    fill_layout(settings.setup, table, row);
    options.apply_to(settings);
    const auto measured = table.find_cell(row, "e2e_ms");
    const double measured_ms = measured ? measured->measurement() : 0;
    const auto note = [&](const std::string& text) {
      comparison.notes.push_back(table.where(row).prefix() + text);
    };
    const std::string engine = split(settings.setup.engine, '@')[0];
    const bool unknown_engine = options.engine.empty() && !engine.empty() && !is_file(engine) &&
                                !contains(engine_names(), lowercase(engine));
    if (unknown_engine) settings.setup.engine.clear();
    try {
      const auto deployment = workspace.deploy(settings.setup);
      const DiffusionFigures figures =
          compute_diffusion_figures(*deployment, settings.limits, settings.workload);
      predicted_ms[row] = figures.e2e_s * 1e3;
      if (unknown_engine) {
        note(fmt::format("not scored: {} has no profile, so {} stands in", engine, deployment->engine.name));
      } else if (!settings.workload.guidance) {
        note("not scored: guidance is not stated, and the prediction assumes it");
      } else if (measured_ms > 0) {
        for (const std::string& group : {std::string(), group_of(settings, figures)})
          errors[group].push_back(relative_error(figures.e2e_s * 1e3, measured_ms));
      }
    } catch (const InputError& error) {
      note("not predicted: " + split(error.what(), '\n')[0]);
    }
  }
  comparison.add_predictions(table, "e2e_ms", predicted_ms);
  for (const auto& [group, values] : errors) comparison.add_score("e2e_ms", group, values);
  return comparison;
}

}  // namespace roofcast
