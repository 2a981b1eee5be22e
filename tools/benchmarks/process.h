#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace roofcast {

enum class Expect { answer, refusal };

// Runs `roofcast ARGUMENTS` as a new process each iteration, discarding its output, and records its peak
// memory and CPU time. Returns the CPU seconds of one run.
double time_process(benchmark::State& state, const std::string& arguments, Expect expect = Expect::answer);

}  // namespace roofcast
