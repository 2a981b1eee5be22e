#pragma once

#include "reports/report.h"
#include "simulator/estimate/estimate.h"

namespace roofcast {

Report estimate_report(const Estimate& estimate);

}  // namespace roofcast
