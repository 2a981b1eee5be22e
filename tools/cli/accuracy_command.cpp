#include "reports/accuracy_report.h"
#include "tools/cli/command.h"

namespace roofcast {
namespace {

int accuracy_main(const Arguments& arguments, Console& console) {
  AccuracyOptions options{arguments.last("hardware").value_or(""), arguments.last("engine").value_or("")};
  for (const auto& [name, value] : arguments.flags) {
    if (name != "hardware" && name != "engine" && find_flag(settings_flags(), name) != nullptr)
      options.flags.emplace_back(name, value);
  }
  Workspace workspace;
  std::vector<Comparison> comparisons;
  for (const std::string& file : arguments.positionals) {
    console.progress("Predicting " + file);
    comparisons.push_back(compare_file(file, options, workspace));
  }
  return emit(accuracy_report(comparisons), arguments, console);
}

}  // namespace

Command accuracy_command() {
  return {"accuracy",
          "Predictions beside measurements, and their errors",
          "accuracy measurements/gemm.csv --hardware h100-sxm",
          "CSV...",
          "Kernel, serving, diffusion or memory measurements, or the JSON of `vllm bench serve`",
          command_flags({{"hardware", "ID|FILE", "The device; a kernel file's folder name is the default"},
                         {"engine", "NAME[@VERSION]|FILE", "Use this engine instead of each row's"}},
                        {"Deployment", "Limits"}),
          accuracy_main};
}

}  // namespace roofcast
