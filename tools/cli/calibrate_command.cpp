#include <ostream>

#include "reports/calibration_report.h"
#include "reports/engine_fit_report.h"
#include "simulator/support/text.h"
#include "tools/cli/command.h"

namespace roofcast {
namespace {

std::vector<KernelRow> read_rows(const std::vector<std::string>& paths) {
  std::vector<KernelRow> rows;
  for (const std::string& path : paths) {
    const std::vector<KernelRow> more = read_kernel_rows(load_csv(path, kernel_columns()));
    rows.insert(rows.end(), more.begin(), more.end());
  }
  return rows;
}

struct Fitted {
  Document spec;
  Report report;
};

void show_progress(Console& console, const std::string& message) {
  console.shows_progress ? console.progress(message) : console.log(message);
}

Fitted fit_device(const Arguments& arguments, Console& console, const std::string& saved_as) {
  const auto spec = arguments.get("hardware", load_hardware_document);
  if (!spec) {
    fail(
        "--hardware is missing; name the measured device, or a file with its datasheet figures. For serving "
        "measurements, give --engine");
  }
  const auto progress = [&](const std::string& fit, size_t done, size_t total) {
    show_progress(console, fmt::format("fitting {} ({} of {})", fit, done + 1, total));
  };
  const Calibration calibration =
      calibrate(*spec, read_rows(arguments.positionals), {arguments.is_on("from-scratch"), progress});
  return {calibration.spec, calibration_report(calibration, saved_as)};
}

Fitted fit_engine(const Arguments& arguments, Console& console, const std::string& saved_as) {
  std::vector<ServingRow> rows;
  for (const std::string& path : arguments.positionals) {
    const CsvTable table = load_serving_table(path);
    if (!is_serving_table(table))
      fail_at(table.header_location(), "--engine fits serving measurements, which have an output_len column");
    for (ServingRow& row : read_serving_rows(table, {arguments.last("hardware").value_or("")}))
      rows.push_back(std::move(row));
  }
  Workspace workspace;
  const EngineCalibration calibration =
      calibrate_engine(arguments.last("engine").value_or(""), rows, workspace,
                       {arguments.is_on("from-scratch"),
                        [&](const std::string& message) { show_progress(console, message); }});
  return {calibration.profile, engine_fit_report(calibration, saved_as)};
}

// The spec is the result. The report takes standard output only when the spec does not need it.
int calibrate_main(const Arguments& arguments, Console& console) {
  const std::string path = arguments.last("output").value_or("-");
  const bool saves = path != "-";
  if (lowercase(path).ends_with(".csv"))
    fail("--output receives the spec, not a table; give it a .yaml name");
  const bool reports = saves || arguments.last("format").has_value();
  const std::string format = arguments.last("format") ? arguments.format() : report_formats().front();
  Output output(arguments, console);
  const Fitted fitted =
      (arguments.last("engine") ? fit_engine : fit_device)(arguments, console, saves ? path : "");
  if (saves || !reports) output.write(path.ends_with(".json") ? to_json(fitted.spec) : to_yaml(fitted.spec));
  output.finish();

  const std::string report = render(fitted.report, format);
  if (reports) {
    Output standard({}, console);
    standard.write(report);
    standard.finish();
  } else {
    console.err << report;
  }
  return kYes;
}

}  // namespace

Command calibrate_command() {
  return {
      "calibrate",
      "Fit a device's spec to kernel measurements, or an engine's to serving measurements",
      "calibrate my-device/*.csv --hardware h20 --output my-h20.yaml",
      "CSV...",
      "Kernel timings, in the formats of docs/hardware.md; with --engine, those of docs/engines.md",
      {{"hardware", "ID|FILE", "The measured device (see `list hardware`), or a spec of your own", "Options"},
       {"engine", "NAME[@VERSION]", "Fit this engine's overheads instead of a device", "Options"},
       {"from-scratch", "", "Drop the fits that the spec has or borrows", "Options"},
       {"format", join(report_formats(), "|"), "Of the report on the fit's errors", "Output"},
       {"output", "FILE", "Write the spec here instead of to standard output", "Output"}},
      calibrate_main};
}

}  // namespace roofcast
