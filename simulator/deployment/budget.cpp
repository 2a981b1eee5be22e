#include "simulator/deployment/budget.h"

#include <algorithm>

namespace roofcast {
namespace {

struct EncoderMemory {
  int64_t peak_bytes = 0;
  int64_t output_bytes = 0;  // Held while the decoder runs.
};

int64_t encoder_peak(const Deployment& deployment, const Preprocessing& media, const Grid& grid,
                     int64_t copies) {
  Step step{.gathered_tokens = checked_mul(media.tokens(grid), copies)};
  media.add_to(step, grid, deployment.deals_items() ? ceil_div(copies, deployment.setup.tp) : copies);
  return deployment.encoder ? deployment.encoder->activations.bytes(step) : 0;
}

EncoderMemory encoder_memory(const Deployment& deployment, const Limits& limits, const Demand& demand) {
  const DummyItem& dummy = limits.largest_item;
  if (dummy.tokens == 0 || limits.skip_mm_profiling || !deployment.model->media) return {};
  const Preprocessing& media = *deployment.model->media;
  const Engine& engine = deployment.engine;
  const int64_t per_prompt = dummy.is_video ? limits.videos_per_prompt : limits.images_per_prompt;
  // The V0 engine's own default is one item a prompt.
  const int64_t copies =
      engine.memory.profiles_one_encoder_budget
          ? std::clamp<int64_t>(limits.encoder_budget / dummy.tokens, 1, limits.max_num_seqs * per_prompt)
      : per_prompt == kDefaultItemsPerPrompt ? 1
                                             : per_prompt;
  // Only the sizes of frames matter to memory, so one row of tokens stands for each.
  const Grid grid{dummy.frames, media.merge_size, media.merge_size * ceil_div(dummy.tokens, dummy.frames)};
  int64_t peak = encoder_peak(deployment, media, grid, copies);
  int64_t held_tokens = dummy.tokens * copies;
  for (const MediaItem& item : demand.items) {
    if (item.visual_tokens <= held_tokens) continue;
    peak = std::max(peak, encoder_peak(deployment, media, item.grid, 1));
    held_tokens = item.visual_tokens;
  }
  const auto& caches = engine.memory.encoder_cache_tokens;
  if (const auto cache = caches.find(deployment.model->type);
      cache != caches.end() && limits.videos_per_prompt > 0 && limits.max_pixels == 0) {
    held_tokens = std::max(held_tokens, cache->second);
  }
  return {peak, checked_mul(held_tokens, deployment.visual_bytes_per_token)};
}

// A full step, shaped like the workload's last chunk in case attention is dense.
Step profiling_step(const Limits& limits, const Demand& demand) {
  Step step{.tokens = limits.max_num_batched_tokens};
  const int64_t chunk = std::clamp<int64_t>(demand.longest_prompt, 1, step.tokens);
  step.sequences.add_causal(chunk, std::max<int64_t>(demand.longest_prompt - chunk, 0),
                            std::min(step.tokens / chunk, demand.concurrency));
  return step;
}

int64_t overhead_bytes(const Deployment& deployment) {
  const Engine::Memory& rules = deployment.engine.memory;
  const bool communicates =
      deployment.setup.tp > 1 || (deployment.setup.expert_parallel && deployment.setup.dp > 1);
  const int64_t graphs = deployment.has_experts ? rules.experts_graph_bytes : rules.dense_graph_bytes;
  return rules.runtime_bytes + (communicates ? rules.communicator_bytes : 0) +
         (deployment.setup.enforce_eager ? 0 : graphs);
}

}  // namespace

int64_t MemoryBudget::needed_bytes(int64_t tokens) const {
  return checked_add(fullest().fixed_bytes(), checked_mul(round_up(tokens, block_size) + reserved_tokens,
                                                          fullest().kv_bytes_per_token));
}

int64_t MemoryBudget::shortfall_bytes(int64_t tokens) const {
  int64_t shortfall = 0;
  for (const StageMemory& stage : stages) {
    const int64_t cache =
        checked_mul(round_up(tokens, block_size) + reserved_tokens, stage.kv_bytes_per_token);
    // The second term matters when the cache's size is fixed by flag.
    shortfall = std::max({shortfall, cache - stage.kv_cache_bytes,
                          stage.fixed_bytes() + stage.kv_cache_bytes - allowance_bytes});
  }
  return shortfall;
}

MemoryBudget budget_memory(const Deployment& deployment, const Limits& limits, const Demand& demand) {
  const Engine& engine = deployment.engine;
  const bool fixed_cache = limits.kv_cache_memory_bytes > 0;
  MemoryBudget budget{
      .allowance_bytes = static_cast<int64_t>(deployment.device->usable_memory_bytes *
                                              (fixed_cache ? 1 : limits.gpu_memory_utilization)),
      .block_size = engine.scheduler.block_size,
      .reserved_tokens = engine.memory.reserved_blocks * engine.scheduler.block_size,
  };
  const Step step = profiling_step(limits, demand);
  // The sampler's buffers are per logit, and wider logits add their own difference.
  const double logit_bytes = engine.memory.sampler_bytes_per_logit + size_in_bytes(deployment.dtype) - 2;
  const int64_t sampler_bytes = checked_add(
      checked_mul(step.tokens, deployment.hidden_bytes_per_token),
      checked_mul(limits.max_num_seqs, static_cast<int64_t>(logit_bytes * deployment.vocabulary)));
  double fewest_tokens = 0;
  for (const Part& part : deployment.stages) {
    StageMemory stage{part.weight_bytes + deployment.buffer_bytes,
                      part.activations.bytes(step),
                      0,
                      overhead_bytes(deployment),
                      0,
                      part.kv_bytes_per_token};
    if (&part == &deployment.stages.back())
      stage.activation_bytes = std::max(stage.activation_bytes, sampler_bytes);
    if (deployment.encoder) {
      // vLLM builds and profiles the tower on every stage, though only the first runs it.
      const EncoderMemory encoder = encoder_memory(deployment, limits, demand);
      stage.weights_bytes += deployment.encoder->weight_bytes;
      stage.encoder_reserve_bytes =
          std::max(encoder.peak_bytes - stage.activation_bytes, encoder.output_bytes);
      stage.activation_bytes += stage.encoder_reserve_bytes;
    }
    stage.kv_cache_bytes =
        fixed_cache ? limits.kv_cache_memory_bytes : budget.allowance_bytes - stage.fixed_bytes();
    const double tokens = static_cast<double>(stage.kv_cache_bytes) / stage.kv_bytes_per_token;
    if (budget.stages.empty() || tokens < fewest_tokens) {
      fewest_tokens = tokens;
      budget.fullest_stage = budget.stages.size();
    }
    budget.stages.push_back(stage);
  }
  const int64_t blocks =
      budget.fullest().kv_cache_bytes / budget.fullest().kv_bytes_per_token / budget.block_size;
  budget.kv_cache_tokens = std::max<int64_t>(blocks * budget.block_size - budget.reserved_tokens, 0);
  return budget;
}

}  // namespace roofcast
