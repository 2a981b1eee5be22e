#pragma once

#include "simulator/accuracy/serving_rows.h"

namespace roofcast {

// Scores all rows, and those of each engine and model.
Comparison compare_serving(const CsvTable& table, const AccuracyOptions& options, Workspace& workspace);

}  // namespace roofcast
