#include <ostream>

#include "reports/calibration_report.h"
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

// The spec is the result. The report takes standard output only when the spec does not need it.
int run(const Arguments& arguments, Console& console) {
  const auto spec = arguments.get("hardware", load_hardware_document);
  if (!spec) fail("--hardware is missing; name the measured device, or a file with its datasheet figures");
  const std::string path = arguments.last("output").value_or("-");
  const bool saves = path != "-";
  if (lowercase(path).ends_with(".csv"))
    fail("--output receives the spec, not a table; give it a .yaml name");
  const bool reports = saves || arguments.last("format").has_value();
  const std::string format = arguments.last("format") ? arguments.format() : report_formats().front();
  std::vector<KernelRow> rows = read_rows(arguments.positionals);
  Output output(arguments, console);

  const auto progress = [&](const std::string& fit, size_t done, size_t total) {
    const std::string message = fmt::format("fitting {} ({} of {})", fit, done + 1, total);
    console.shows_progress ? console.progress(message) : console.log(message);
  };
  const Calibration calibration =
      calibrate(*spec, std::move(rows), {arguments.is_on("from-scratch"), progress});
  if (saves || !reports)
    output.write(path.ends_with(".json") ? to_json(calibration.spec) : to_yaml(calibration.spec));
  output.finish();

  const std::string report = render(calibration_report(calibration, saves ? path : ""), format);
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
      "Fit a device's spec to kernel measurements",
      "calibrate my-device/*.csv --hardware h20 --output my-h20.yaml",
      "CSV...",
      "Kernel timings, in the formats of docs/hardware.md",
      {{"hardware", "ID|FILE", "The measured device (see `list hardware`), or a spec of your own", "Options"},
       {"from-scratch", "", "Drop the fits that the spec has or borrows", "Options"},
       {"format", join(report_formats(), "|"), "Of the report on the fit's errors", "Output"},
       {"output", "FILE", "Write the spec here instead of to standard output", "Output"}},
      run};
}

}  // namespace roofcast
