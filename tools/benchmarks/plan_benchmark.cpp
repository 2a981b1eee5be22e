#include "process.h"

namespace roofcast {
namespace {

// GLM-4.5V, over every built-in device.
void plan(benchmark::State& state, const std::string& load) {
  time_process(state,
               "plan glm-4.5v --input-len 256 --output-len 256 --max-ttft-ms 2000 --max-tpot-ms 50 " + load);
}

void thrice(benchmark::internal::Benchmark* one) {
  one->UseRealTime()->Iterations(3)->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(plan, images, "--image 1920x1080 --request-rate 10")->Apply(thrice);
BENCHMARK_CAPTURE(plan, text, "--request-rate 20")->Apply(thrice);
BENCHMARK_CAPTURE(plan, highest_rate, "--image 1920x1080 --devices 8")->Apply(thrice);

}  // namespace
}  // namespace roofcast
