#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simulator/deployment/flags.h"
#include "simulator/serving/trace.h"

namespace roofcast {

struct Targets {
  std::optional<double> max_ttft_ms;
  std::optional<double> max_tpot_ms;
  double percentile = 99;

  bool any() const { return max_ttft_ms || max_tpot_ms; }
};

// How requests arrive, and what is asked of them. The meanings are those of `vllm bench serve`.
struct Traffic {
  std::optional<int64_t> max_concurrency;
  std::optional<double>
      request_rate;       // Without it, all are sent at once. A trace is sped up or slowed to it.
  double burstiness = 1;  // The shape of the gamma distribution of gaps; 1 is Poisson.
  std::optional<int64_t> num_prompts;
  double random_range_ratio = 0;
  int64_t random_prefix_len = 0;
  std::shared_ptr<const Trace> trace;  // Replaces the workload.
  int64_t seed = 0;
  Targets targets;

  // `num_prompts`, or else the whole trace, ten requests a client, or a minute of arrivals.
  int64_t requests() const;
  // Requests a second; 0 if all are sent at once.
  double offered_rate() const;
};

// Those of the groups "Traffic" and "Targets".
const std::vector<Flag>& traffic_flags();

// Errors name the flag. Returns false if it is not one of traffic_flags().
bool apply_traffic_flag(Traffic& traffic, std::string_view name, const std::string& value);
// From those of `flags` that are traffic flags. Refuses flags that contradict a trace.
Traffic parse_traffic(const FlagValues& flags);
// The flags that give exactly this traffic again; defaults are left out.
FlagValues traffic_flag_values(const Traffic& traffic);

}  // namespace roofcast
