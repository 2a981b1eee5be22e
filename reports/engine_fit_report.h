#pragma once

#include "reports/report.h"
#include "simulator/accuracy/engine_fit.h"

namespace roofcast {

// `path` is where the profile was saved; empty if it was not.
Report engine_fit_report(const EngineCalibration& calibration, const std::string& path);

}  // namespace roofcast
