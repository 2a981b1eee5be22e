#pragma once

#include "reports/report.h"
#include "simulator/serving/study.h"

namespace roofcast {

Report simulation_report(const ServingStudy& study);

// One sentence on the requests.
std::string describe_traffic(const Simulation& run, const Workload& workload);
// The status, and the figures of `vllm bench serve` under its names.
Document simulation_figures_json(const Simulation& simulation);

}  // namespace roofcast
