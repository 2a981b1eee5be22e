#include "process.h"

namespace roofcast {
namespace {

constexpr double kRows = 1e6;

// Every row fits, so each is a full estimate.
void sweep(benchmark::State& state, const std::string& arguments) {
  const double cpu_s =
      time_process(state, "sweep " + arguments +
                              " --batch 1..50 --input-len 32..3200:32 --output-len 16..800:16 --format csv");
  state.counters["rows_per_s"] = benchmark::Counter(kRows, benchmark::Counter::kIsIterationInvariantRate);
  state.counters["rows_per_cpu_s"] = kRows / cpu_s;
}

void once(benchmark::internal::Benchmark* one) {
  one->UseRealTime()->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(sweep, text, "llama-3.1-8b --hardware h100-sxm,h200-sxm --tp 1,2")->Apply(once);
BENCHMARK_CAPTURE(sweep, image, "qwen2.5-vl-7b --hardware h100-sxm,h200-sxm --tp 1,2 --image 1280x720")
    ->Apply(once);
BENCHMARK_CAPTURE(sweep, experts_image, "glm-4.5v --hardware h100-sxm,h200-sxm --tp 4,8 --image 1920x1080")
    ->Apply(once);

}  // namespace
}  // namespace roofcast
