#include "reports/estimate_report.h"
#include "tools/cli/command.h"

namespace roofcast {
namespace {

int run(const Arguments& arguments, Console& console) {
  Workspace workspace;
  return emit(estimate_report(estimate(workspace, arguments.settings())), arguments, console);
}

}  // namespace

Command estimate_command() {
  return {"estimate",
          "Latency, memory and bottlenecks of requests that arrive together",
          "estimate qwen2.5-vl-7b --hardware h100-sxm --image 1920x1080 --input-len 256 --output-len 256 "
          "--batch 8",
          "MODEL",
          kModelHelp,
          command_flags({}, {"Deployment", "Limits", "Workload"}),
          run};
}

}  // namespace roofcast
