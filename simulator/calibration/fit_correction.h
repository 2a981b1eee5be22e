#pragma once

#include <span>

#include "simulator/calibration/kernel_rows.h"

namespace roofcast {

// Refines the bumps of `fit`, and adds others while they explain enough of what its mechanism misses.
void fit_correction(const Hardware& device, std::span<const KernelRow> rows, Fit& fit);

}  // namespace roofcast
