#pragma once

#include "simulator/accuracy/accuracy.h"

namespace roofcast {

// Figures from an engine's start-up log, one start a row. With a pipeline, they are the first stage's.
Comparison compare_memory(const CsvTable& table, const AccuracyOptions& options, Workspace& workspace);

}  // namespace roofcast
