#pragma once

#include <vector>

#include "simulator/deployment/deployment.h"

namespace roofcast {

constexpr int64_t kDefaultItemsPerPrompt = 999;  // vLLM's.

// One request's prompt, as the engine sees it. Its items come first, then its text.
struct Prompt {
  std::vector<MediaItem> items;
  int64_t visual_tokens = 0;
  int64_t tokens = 0;
};

// Refuses media, or flags about media, for a model without a vision tower.
Prompt prepare_prompt(const Deployment& deployment, const LimitFlags& flags, int64_t text_tokens,
                      const std::vector<Media>& media);

// The most that a workload asks for, which sizes the limits that were left out.
struct Demand {
  int64_t concurrency = 1;
  int64_t longest_prompt = 0;
  int64_t longest_request = 0;  // Prompt and output.
  int64_t images = 0;           // In one request.
  int64_t videos = 0;
  std::vector<MediaItem> items;  // Each distinct one.

  void add(const Prompt& prompt, int64_t output_tokens);
};

// The input that the engine encodes at start-up to see how much memory to leave free.
struct DummyItem {
  bool is_video = false;
  int64_t frames = 0;  // Groups of frames, as in Grid.
  int64_t tokens = 0;  // 0 if there is none.
};

struct Limits {
  double gpu_memory_utilization = 0;
  int64_t kv_cache_memory_bytes = 0;  // 0 if the cache takes what is left.
  int64_t max_model_len = 0;
  int64_t max_num_batched_tokens = 0;
  int64_t max_num_seqs = 0;
  int64_t images_per_prompt = 0;
  int64_t videos_per_prompt = 0;
  int64_t max_pixels = 0;  // 0 if the processor's own limits stand.
  bool skip_mm_profiling = false;
  DummyItem largest_item;
  // The visual tokens that one step may encode, and that the cache of encoder outputs holds.
  int64_t encoder_budget = 0;
};

Limits resolve_limits(const Deployment& deployment, const LimitFlags& flags, const Demand& demand);

// The model's preprocessing under --min-pixels and --max-pixels.
Preprocessing preprocessing_for(const Deployment& deployment, const LimitFlags& flags);

}  // namespace roofcast
