#pragma once

#include "reports/report.h"
#include "simulator/estimate/diffusion.h"

namespace roofcast {

Report diffusion_report(const DiffusionEstimate& estimate);

}  // namespace roofcast
