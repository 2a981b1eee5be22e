#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "simulator/deployment/step_time.h"
#include "simulator/deployment/workspace.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

// The context grows from call to call, and nothing is remembered between them.
void step(benchmark::State& state, int64_t decodes, int64_t prefill_tokens) {
  Workspace workspace;
  const auto deployment = workspace.deploy({.model = "glm-4.5v", .hardware = "h200-sxm", .tp = 4});
  const Limits limits = resolve_limits(*deployment, {}, {.longest_request = 8192});
  int64_t context = 0;
  for (auto iteration : state) {
    Step one;
    one.sequences.add_causal(1, 1024 + ++context % 4096, decodes);
    one.sequences.add_causal(prefill_tokens, context % 4096);
    finish_text_step(*deployment, limits, one);
    benchmark::DoNotOptimize(time_text_step(*deployment, limits, one));
  }
}
BENCHMARK_CAPTURE(step, glm_decode, 64, 0)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(step, glm_mixed, 64, 2000)->Unit(benchmark::kMicrosecond);

// A new process each time, from start to exit.
void cold_estimate(benchmark::State& state, const std::string& arguments) {
  std::vector<std::string> words = split("estimate " + arguments, ' ');
  words.insert(words.begin(), ROOFCAST_BINARY);
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, 1, "/dev/null", O_WRONLY, 0);
  rusage usage{};
  for (auto iteration : state) {
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, pointers[0], &quiet, nullptr, pointers.data(), nullptr) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) > 1) {
      state.SkipWithError("the command failed");
      break;
    }
  }
  posix_spawn_file_actions_destroy(&quiet);
  state.counters["peak_MB"] = usage.ru_maxrss * 1024 / 1e6;
}

// Every built-in on the default device, where the larger ones do not fit and so also search for remedies.
const bool registered = [] {
  std::vector<std::string> commands = builtin_models();
  commands.emplace_back("qwen2.5-vl-7b --image 1920x1080 --input-len 256 --output-len 256 --batch 8");
  commands.emplace_back("glm-4.5v --hardware h200-sxm --tp 4 --video 1280x720x32 --format json");
  for (const std::string& command : commands) {
    benchmark::RegisterBenchmark(("cold_estimate/" + command).c_str(), cold_estimate, command)
        ->UseRealTime()
        ->Iterations(10)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace roofcast
