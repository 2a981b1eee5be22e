#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace roofcast {

// Runs `roofcast ARGUMENTS` as a new process each iteration, discarding its output, and records its peak
// memory and CPU time. Returns the CPU seconds of one run.
double time_process(benchmark::State& state, const std::string& arguments);

}  // namespace roofcast
