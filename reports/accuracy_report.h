#pragma once

#include "reports/report.h"
#include "simulator/accuracy/accuracy.h"

namespace roofcast {

Report accuracy_report(const std::vector<Comparison>& comparisons);

}  // namespace roofcast
