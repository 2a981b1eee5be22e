#include "simulator/accuracy/serving_rows.h"

#include <algorithm>
#include <cmath>

#include "simulator/serving/simulation.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr int64_t kMostImages = 1000;

// Spreadsheets write numbers with a decimal comma, or whole ones with a fraction.
std::string flag_value(const CsvCell& cell, bool is_count = false) {
  std::string text(cell.text());
  if (!parse_real(replace_all(text, ",", "."))) return text;
  return is_count ? std::to_string(cell.integer()) : fmt::format("{}", cell.real());
}

void apply(ServingRow& row, const std::string& flag, const std::string& value) {
  try {
    if (!apply_traffic_flag(row.traffic, flag, value)) apply_flag(row.settings, flag, value);
  } catch (const InputError& error) {
    throw LocatedError(row.where, error.what());
  }
}

// Each column that names a flag, with the flag.
std::vector<std::pair<size_t, const Flag*>> flag_columns(const CsvTable& table) {
  std::vector<std::pair<size_t, const Flag*>> found;
  for (const auto* flags : {&settings_flags(), &traffic_flags()}) {
    for (const Flag& flag : *flags) {
      if (contains({"engine", "input-len", "batch"}, flag.name)) continue;
      for (const std::string& name : {replace_all(flag.name, "enable-", ""), flag.alias}) {
        const auto column = name.empty() ? std::nullopt : table.find_column(replace_all(name, "-", "_"));
        if (column) found.emplace_back(*column, &flag);
      }
    }
  }
  return found;
}

void read_request(const CsvTable& table, size_t index, ServingRow& row) {
  const auto cell = [&](const char* name) { return table.find_cell(index, name); };
  // Even an image alone comes with a token of the chat template.
  if (const auto length = cell("input_len"))
    apply(row, "input-len", fmt::format("{}", std::max(std::round(length->non_negative_real()), 1.0)));
  const auto size = cell("image_size");
  const auto width = cell("image_width");
  const auto images = cell("images");
  const int64_t count = images ? images->non_negative_integer() : size || width ? 1 : 0;
  if (count > kMostImages) fail("a request may hold at most {} images", kMostImages);
  for (int64_t i = 0; i < count && (size || width); ++i) {
    apply(row, "image",
          size ? std::string(size->text())
               : fmt::format("{}x{}", table.cell(index, "image_width").positive_integer(),
                             table.cell(index, "image_height").positive_integer()));
  }
  if (count > 0 && row.settings.workload.media.empty() && !row.encoder_only)
    fail("the row has {} image(s) but no image_size; give one such as 1280x720", count);
}

std::string engine_of(const CsvTable& table, size_t index) {
  const auto name = table.find_cell(index, "engine");
  const auto version = table.find_cell(index, "engine_version");
  if (!name) return "";
  const std::string engine =
      contains(engine_names(), lowercase(name->text())) ? lowercase(name->text()) : std::string(name->text());
  return version ? fmt::format("{}@{}", engine, version->text()) : engine;
}

double encoder_ms(const Deployment& deployment, const ServingRow& row) {
  const Prompt prompt = prepare_prompt(deployment, row.settings.limits, 0, row.settings.workload.media);
  if (prompt.items.empty()) fail("the image's size is not given");
  std::vector<const MediaItem*> items;
  items.reserve(prompt.items.size());
  for (const MediaItem& item : prompt.items) items.push_back(&item);
  // The timer starts once the patches are on the device.
  return (time_vision_step(deployment, vision_step(deployment, items)).total_s -
          prompt.visual_tokens * deployment.engine.host.media_token_s) *
         1e3;
}

}  // namespace

const std::vector<std::string>& serving_columns() {
  static const std::vector<std::string> columns{"model",      "hardware", "engine",  "tp",     "input_len",
                                                "output_len", "ttft_ms",  "tpot_ms", "e2e_ms", "encoder_ms"};
  return columns;
}

bool is_serving_table(const CsvTable& table) {
  return table.find_column("output_len") || table.find_column("encoder_ms") ||
         (table.find_column("image_width") && table.find_column("images"));
}

bool is_benchmark_result(const std::string& path) { return lowercase(path).ends_with(".json"); }

CsvTable load_serving_table(const std::string& path) {
  if (!is_benchmark_result(path)) return load_csv(path, serving_columns());
  const Document result = load_json(path);
  std::vector<std::string> header;
  std::vector<std::string> cells;
  const auto add = [&](const std::string& column, const std::string& text) {
    if (contains(header, column)) return;
    header.push_back(column);
    cells.push_back(text);
  };
  const auto copy = [&](const std::string& column, const std::string& key) {
    if (const Document* value = result.find(key)) add(column, value->text());
  };
  // A `model` given with the benchmark's --metadata wins, since `model_id` may be a path on the server.
  copy("model", "model");
  add("model", result.at("model_id").text());
  const auto completed = static_cast<double>(result.at("completed").positive_integer());
  for (const std::string part : {"input", "output"}) {
    add(part + "_len", fmt::format("{:.0f}", result.at("total_" + part + "_tokens").real() / completed));
  }
  for (const auto& [key, value] : result.entries()) {
    const bool is_setting = find_flag(settings_flags(), key) != nullptr ||
                            find_flag(traffic_flags(), key) != nullptr ||
                            contains({"engine_version", "expert_parallel", "images", "image_size"}, key);
    if (is_setting && !value.is_list() && !value.is_map()) copy(key, key);
  }
  copy("ttft_ms", "mean_ttft_ms");
  copy("tpot_ms", "mean_tpot_ms");
  copy("e2e_ms", "mean_e2el_ms");
  return {csv_line(header) + csv_line(cells), path, serving_columns()};
}

std::vector<ServingRow> read_serving_rows(const CsvTable& table, const AccuracyOptions& options) {
  const auto columns = flag_columns(table);
  std::vector<ServingRow> rows(table.rows());
  for (size_t index = 0; index < rows.size(); ++index) {
    ServingRow& row = rows[index];
    row.where = table.where(index);
    row.encoder_only = !table.find_column("output_len");
    located(row.where, [&] {
      Setup& setup = row.settings.setup;
      setup.model = table.cell(index, "model").text();
      setup.engine = engine_of(table, index);
      setup.hardware = "";
      for (const auto& [column, flag] : columns) {
        if (!table.cell(index, column).empty())
          apply(row, flag->name, flag_value(table.cell(index, column), flag->value_name == "N"));
      }
      read_request(table, index, row);
      options.apply_to(row.settings);
      if (setup.hardware.empty()) fail("the device is not named; give --hardware");
    });
    // With a mistyped heading, a default would stand in without a word.
    if (!row.encoder_only) {
      const Traffic& traffic = row.traffic;
      if (!traffic.trace) table.column("input_len");
      if (!traffic.request_rate && !traffic.num_prompts && !traffic.trace) table.column("max_concurrency");
    }
    const auto mark = table.find_cell(index, "scored");
    row.scored = !table.find_column("scored") ||
                 (mark && located(row.where, [&] { return parse_switch(flag_value(*mark)); }));
    for (size_t i = 0; i < kLatencyColumns.size(); ++i) {
      const auto cell = table.find_cell(index, kLatencyColumns[i]);
      if (cell && cell->measurement() > 0) row.measured[i] = cell->real();
    }
  }
  return rows;
}

Latencies predict(const Deployment& deployment, const ServingRow& row) {
  if (row.encoder_only) return {std::nullopt, std::nullopt, std::nullopt, encoder_ms(deployment, row)};
  const Simulation run =
      simulate(deployment, row.settings.limits, row.settings.workload, row.traffic, {.skip_capacity = true});
  if (!run.fits()) throw InputError(run.reason());
  return {run.tally.ttft.mean() * 1e3, run.tally.tpot.mean() * 1e3, run.tally.e2el.mean() * 1e3};
}

}  // namespace roofcast
