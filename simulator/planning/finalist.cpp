#include "simulator/planning/finalist.h"

#include <cmath>

#include "simulator/serving/replica.h"

namespace roofcast {
namespace {

constexpr int64_t kRequestsBetweenLooks = 8;
constexpr int64_t kOpeningShare = 4;

// Runs the first quarter of a simulation, and stops once more requests are late than the percentile allows
// in all of it. Most of a search's runs miss, and by far.
bool misses_early(const Deployment& deployment, const Settings& settings, const Traffic& traffic) {
  if (traffic.trace || traffic.max_concurrency || !traffic.targets.any()) return false;
  Traffic one = traffic;
  one.num_prompts = 1;
  const Simulation sized =
      simulate(deployment, settings.limits, settings.workload, one, {.skip_capacity = true});
  if (!sized.fits()) return false;
  const double allowed = std::ceil(traffic.requests() * (1 - traffic.targets.percentile / 100)) + 2;
  const auto too_many = [&](const Distribution& seconds, const std::optional<double>& most_ms) {
    return most_ms && seconds.count() > allowed &&
           seconds.percentile(100 * (1 - allowed / seconds.count())) * 1e3 > *most_ms;
  };
  const RequestMix mix(deployment, settings.limits, settings.workload, traffic);
  Tally tally;
  for (int64_t index = 0; index < mix.replicas; ++index) {
    Replica replica(deployment, sized.limits, sized.memory, traffic, {mix, traffic, index}, tally);
    for (int64_t before = -1; tally.completed > before;) {
      if (tally.completed * kOpeningShare > traffic.requests()) return false;
      before = tally.completed;
      replica.run(before + kRequestsBetweenLooks);
      if (too_many(tally.ttft, traffic.targets.max_ttft_ms) ||
          too_many(tally.tpot, traffic.targets.max_tpot_ms))
        return true;
    }
  }
  return false;
}

}  // namespace

Strain strain_of(const Simulation& run) {
  if (!run.fits() || run.tally.rejected > 0) return {INFINITY, "memory"};
  Strain strain;
  const auto weigh = [&](std::string_view limit, double ratio) {
    if (ratio > strain.ratio) strain = {ratio, limit};
  };
  const Targets& targets = run.traffic.targets;
  // A short trace may arrive faster than it is served, and still be in time.
  if (const double load = run.capacity ? run.traffic.offered_rate() / run.capacity->requests_per_s : 0;
      run.overloaded || load <= 1)
    weigh("capacity", load);
  // Under overload the wait depends only on the run's length.
  if (targets.max_ttft_ms && !run.overloaded) weigh("ttft", run.ttft_ms() / *targets.max_ttft_ms);
  if (targets.max_tpot_ms) weigh("tpot", run.tpot_ms() / *targets.max_tpot_ms);
  return strain;
}

const Deployment& Simulator::deploy(int64_t replicas) {
  if (!deployment_ || deployment_->setup.dp != replicas)
    deployment_ = workspace_.deploy(option_.setup_for(replicas));
  return *deployment_;
}

Simulation Simulator::run(int64_t replicas, const Traffic& traffic, const SimulationOptions& options) {
  ++simulations_;
  return simulate(deploy(replicas), option_.settings.limits, option_.settings.workload, traffic, options);
}

// The capacity takes a run of its own, so it is kept.
bool Simulator::meets(int64_t replicas, const Traffic& traffic) {
  const bool scales =
      !option_.settings.setup.expert_parallel && !traffic.max_concurrency && replicas <= traffic.requests();
  if (misses_early(deploy(replicas), option_.settings, traffic)) return false;
  if (capacity_ && scales) {
    const Capacity all{capacity_->requests_per_s * replicas, capacity_->bottleneck};
    if (!traffic.trace && traffic.offered_rate() > all.requests_per_s) return false;
    return run(replicas, traffic, {.capacity = all}).meets_targets();
  }

  const Simulation whole = run(replicas, traffic, {});
  if (whole.capacity && scales)
    capacity_ = {whole.capacity->requests_per_s / replicas, whole.capacity->bottleneck};
  return whole.meets_targets();
}

Finalist Simulator::finalist(int64_t replicas, const Traffic& traffic) {
  Finalist result{.option = option_, .simulation = run(replicas, traffic, {})};
  result.deployment = deployment_;
  result.option.settings.setup.dp = replicas;
  result.option.flags.emplace_back("dp", std::to_string(replicas));
  return result;
}

}  // namespace roofcast
