#include "simulator/estimate/remedies.h"

#include <algorithm>

#include "simulator/deployment/flags.h"
#include "simulator/deployment/launch.h"
#include "simulator/estimate/diffusion.h"
#include "simulator/passes/shard.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr int64_t kMostDevicesTried = 256;
constexpr size_t kMostLayoutsListed = 4;

enum class Outcome { impossible, does_not_fit, fits };

class Trials {
 public:
  Trials(Workspace& workspace, const Settings& settings, const Deployment* deployment)
      : workspace_(workspace), settings_(settings), deployment_(deployment) {}

  Outcome outcome(const FlagValues& flags) {
    try {
      Settings changed = settings_;
      for (const auto& [name, value] : flags) apply_flag(changed, name, value);
      const auto other = deployment_ != nullptr && changed.setup == settings_.setup
                             ? nullptr
                             : workspace_.deploy(changed.setup);
      const Deployment& tried = other ? *other : *deployment_;
      const bool fits = tried.is_diffusion()
                            ? compute_diffusion_figures(tried, changed.limits, changed.workload).fits()
                            : size_up(tried, changed.limits, changed.workload).fits();
      return fits ? Outcome::fits : Outcome::does_not_fit;
    } catch (const InputError&) {
      return Outcome::impossible;
    }
  }

  Outcome keep_if_fits(const FlagValues& flags) {
    const Outcome result = outcome(flags);
    if (result == Outcome::fits) found.push_back(flags);
    return result;
  }

  std::vector<FlagValues> found;

 private:
  Workspace& workspace_;
  const Settings& settings_;
  const Deployment* deployment_;
};

FlagValues layout_flags(const Setup& setup, int64_t tp, int64_t pp) {
  FlagValues flags;
  if (tp != setup.tp) flags.emplace_back("tp", std::to_string(tp));
  if (pp != setup.pp) flags.emplace_back("pp", std::to_string(pp));
  return flags;
}

// The widest tensor parallelism that works within a node, with pipeline stages for the rest.
void try_more_devices(Trials& trials, const Deployment& deployment, const Figures& figures) {
  const Setup& setup = deployment.setup;
  const int64_t now = setup.tp * setup.pp;
  const double weights_bytes = static_cast<double>(figures.memory.fullest().weights_bytes) * now;
  int64_t widest = deployment.device->devices_per_node;
  for (int64_t devices = now * 2; devices <= kMostDevicesTried; devices *= 2) {
    if (weights_bytes / devices > 0.95 * figures.memory.allowance_bytes) continue;
    for (int64_t tp = std::min(devices, widest); tp >= 1; tp /= 2) {
      const Outcome outcome = trials.keep_if_fits(layout_flags(setup, tp, ceil_div(devices, tp)));
      if (outcome == Outcome::fits) return;
      if (outcome == Outcome::does_not_fit) break;
      widest = std::max<int64_t>(tp / 2, 1);
    }
  }
}

void try_smaller_requests(Trials& trials, const Settings& settings, const Deployment& deployment,
                          const Figures& figures) {
  const Demand& demand = figures.demand;
  if (demand.longest_request <= deployment.max_context)
    trials.keep_if_fits({{"max-model-len", std::to_string(demand.longest_request)}});
  const int64_t excess = demand.longest_request - figures.limits.max_model_len;
  if (excess < settings.workload.input_len)
    trials.keep_if_fits({{"input-len", std::to_string(settings.workload.input_len - excess)}});
  if (excess < settings.workload.output_len)
    trials.keep_if_fits({{"output-len", std::to_string(settings.workload.output_len - excess)}});
}

void try_fewer_pixels(Trials& trials, const Settings& settings, const Figures& figures) {
  int64_t pixels = 0;
  for (const MediaItem& item : figures.prompt.items) pixels = std::max(pixels, 2 * item.media.pixels());
  for (pixels = std::min(pixels, settings.limits.max_pixels.value_or(pixels));
       (pixels = pixels * 3 / 4) > 4096;) {
    if (trials.keep_if_fits({{"max-pixels", std::to_string(pixels)}}) == Outcome::fits) return;
  }
}

std::vector<FlagValues> other_language_layouts(const Setup& setup) {
  const int64_t devices = setup.tp * setup.pp;
  std::vector<FlagValues> candidates{{{"mm-encoder-tp-mode", "data"}}, {{"enable-expert-parallel", "true"}}};
  for (int64_t tp = std::min<int64_t>(setup.tp - 1, 16); tp >= 1; --tp) {
    if (devices % tp == 0) candidates.push_back(layout_flags(setup, tp, devices / tp));
  }
  for (const int64_t tp : {8, 4, 2, 1})
    candidates.insert(candidates.begin() + std::min<size_t>(3, candidates.size()),
                      layout_flags(setup, tp, 1));
  candidates.push_back({{"enable-expert-parallel", "true"}, {"mm-encoder-tp-mode", "data"}});
  candidates.push_back({{"quantization", "none"}});
  if (const size_t at = setup.engine.rfind('@'); at != std::string::npos) {
    candidates.insert(candidates.begin(), {{"engine", setup.engine.substr(0, at)}});
  }
  return candidates;
}

// On no more devices, the most first.
std::vector<FlagValues> other_diffusion_layouts(const Setup& setup) {
  std::vector<FlagValues> candidates;
  for (int64_t devices = std::min<int64_t>(setup.tp * setup.ulysses, 24); devices >= 1; --devices) {
    for (const int64_t tp : {1, 2, 4, 8}) {
      if (devices % tp == 0)
        candidates.push_back({{"tp", std::to_string(tp)}, {"ulysses-degree", std::to_string(devices / tp)}});
    }
  }
  return candidates;
}

}  // namespace

std::string flags_text(const FlagValues& flags) {
  std::vector<std::string> words;
  for (const auto& [name, value] : flags)
    words.push_back("--" + name + (value == "true" ? "" : " " + shell_quote(value)));
  return join(words, " ");
}

bool fits_with(Workspace& workspace, const Settings& settings, const FlagValues& flags) {
  return Trials(workspace, settings, nullptr).outcome(flags) == Outcome::fits;
}

std::vector<FlagValues> find_remedies(Workspace& workspace, const Settings& settings,
                                      const Deployment& deployment, const Figures& figures) {
  Trials trials(workspace, settings, &deployment);
  const StageMemory& stage = figures.memory.fullest();
  const int64_t shortfall = figures.shortfall_bytes();
  if (figures.obstacle == Obstacle::too_long) {
    try_smaller_requests(trials, settings, deployment, figures);
  } else {
    trials.keep_if_fits(limit_flags(deployment, resolve_limits(deployment,
                                                               {.min_pixels = settings.limits.min_pixels,
                                                                .max_pixels = settings.limits.max_pixels},
                                                               figures.demand)));
  }
  try_fewer_pixels(trials, settings, figures);
  if (shortfall == 0 || figures.obstacle == Obstacle::too_long) return trials.found;

  if (const int64_t room = figures.memory.kv_cache_tokens /
                           round_up(figures.demand.longest_request, figures.memory.block_size);
      figures.obstacle == Obstacle::batch_memory && room > 0) {
    trials.keep_if_fits({{"batch", std::to_string(room * settings.setup.dp)}});
  }
  // The sampler's buffers grow with the sequences allowed.
  trials.keep_if_fits({{"max-num-seqs", std::to_string(figures.running)}});
  const int64_t percent = ceil_div(
      100 * (figures.memory.allowance_bytes + std::min(shortfall, figures.memory.allowance_bytes * 100)),
      deployment.device->usable_memory_bytes);
  if (percent <= 97)
    trials.keep_if_fits({{"gpu-memory-utilization", fmt::format("{:.2f}", percent / 100.0)}});
  if (settings.limits.kv_cache_memory_bytes) {
    trials.keep_if_fits(
        {{"kv-cache-memory-bytes",
          std::to_string(figures.memory.needed_bytes(figures.needed_tokens) - stage.fixed_bytes())}});
  }
  if (deployment.kv_dtype != DType::f8 && shortfall / stage.kv_bytes_per_token < figures.needed_tokens / 2)
    trials.keep_if_fits({{"kv-cache-dtype", "fp8"}});
  if (const double share = static_cast<double>(shortfall) / stage.weights_bytes;
      deployment.quantization == "none" && share < 0.72) {
    if (share > 0.49 || trials.keep_if_fits({{"quantization", "fp8"}}) != Outcome::fits)
      trials.keep_if_fits({{"quantization", "int4"}});
  }
  try_more_devices(trials, deployment, figures);
  return trials.found;
}

std::shared_ptr<const Deployment> deploy_or_advise(Workspace& workspace, const Settings& settings) {
  const Setup& setup = settings.setup;
  check_workload_applies(*workspace.model(setup), settings.limits, settings.workload);
  std::string cause;
  try {
    return workspace.deploy(setup);
  } catch (const LayoutError& error) {
    cause = error.what();
  }
  const std::vector<FlagValues> candidates =
      workspace.model(setup)->is_diffusion() ? other_diffusion_layouts(setup) : other_language_layouts(setup);
  Trials trials(workspace, settings, nullptr);
  std::vector<std::string> fitting;
  std::vector<std::string> possible;
  for (const FlagValues& flags : candidates) {
    if (fitting.size() == kMostLayoutsListed) break;
    const Outcome outcome = trials.outcome(flags);
    auto& list = outcome == Outcome::fits ? fitting : possible;
    if (outcome != Outcome::impossible && !contains(list, flags_text(flags)) &&
        list.size() < kMostLayoutsListed)
      list.push_back(flags_text(flags));
  }
  const std::string layout = fmt::format(
      "--tp {}{}{}{}", setup.tp, setup.ulysses > 1 ? fmt::format(" --ulysses-degree {}", setup.ulysses) : "",
      setup.pp > 1 ? fmt::format(" --pp {}", setup.pp) : "",
      setup.dp > 1 ? fmt::format(" --dp {}", setup.dp) : "");
  std::string advice = fitting.empty() ? "" : "\nEach of these works:\n  " + join(fitting, "\n  ");
  if (fitting.empty() && !possible.empty())
    advice = "\nThese are possible, but the workload does not fit them:\n  " + join(possible, "\n  ");
  throw LayoutError(fmt::format("{} cannot run at {}: {}.{}", setup.model, layout, cause, advice));
}

}  // namespace roofcast
