#include "simulator/deployment/limits.h"

#include <algorithm>

namespace roofcast {
namespace {

constexpr int64_t kContextMultiple = 256;

// What one token counts against a pixel limit.
int64_t pixels_per_token(const Preprocessing& media, const Preprocessing::Modality& modality) {
  const int64_t side = media.patch_size * media.merge_size;
  return side * side * (modality.limits_cover_clip ? media.temporal_patch_size : 1);
}

int64_t most_dummy_frames(const Deployment& deployment, const Preprocessing& media) {
  return deployment.profiled_video_frames > 0
             ? ceil_div(deployment.profiled_video_frames, media.temporal_patch_size)
             : INT32_MAX;
}

// The smallest limit that resizes every item as before and still makes the engine's dummy as large as
// each, since that sizes its encoder cache. 0 if no limit below the processor's own does.
int64_t sized_max_pixels(const Deployment& deployment, Preprocessing media, const Demand& demand,
                         const Limits& limits) {
  int64_t pixels = demand.items.empty() ? limits.max_model_len * pixels_per_token(media, media.image) : 0;
  for (const MediaItem& item : demand.items) {
    const auto& modality = item.media.is_video() ? media.video : media.image;
    const int64_t frames =
        modality.limits_cover_clip ? 1 : std::min(item.grid.frames, most_dummy_frames(deployment, media));
    pixels = std::max(pixels, ceil_div(item.visual_tokens, frames) * pixels_per_token(media, modality));
  }
  for (const auto& [modality, allowed] :
       {std::pair{&media.image, limits.images_per_prompt}, {&media.video, limits.videos_per_prompt}}) {
    if (allowed > 0 && (pixels >= modality->max_pixels || pixels < modality->min_pixels)) return 0;
    modality->max_pixels = pixels;
  }
  const auto unchanged = [&](const MediaItem& item) { return media.grid(item.media) == item.grid; };
  return std::ranges::all_of(demand.items, unchanged) ? pixels : 0;
}

// Video wins a tie.
DummyItem largest_item(const Deployment& deployment, const Preprocessing& media, const Limits& limits) {
  const auto tokens_within = [&](const Preprocessing::Modality& modality) {
    return std::max<int64_t>(
        (limits.max_pixels > 0 ? limits.max_pixels : modality.max_pixels) / pixels_per_token(media, modality),
        1);
  };
  const DummyItem image{false, 1, tokens_within(media.image)};
  DummyItem video{true, 1, tokens_within(media.video)};
  if (media.video.limits_cover_clip) {
    video.frames = ceil_div(video.tokens, image.tokens);
  } else {
    video.frames =
        std::clamp<int64_t>(limits.max_model_len / video.tokens, 1, most_dummy_frames(deployment, media));
    video.tokens *= video.frames;
  }
  if (limits.videos_per_prompt > 0 && (limits.images_per_prompt == 0 || video.tokens >= image.tokens))
    return video;
  return limits.images_per_prompt > 0 ? image : DummyItem();
}

void resolve_media_limits(const Deployment& deployment, const LimitFlags& flags, const Demand& demand,
                          Limits& limits) {
  // With no media in the workload the server still takes an image, so the whole model is counted.
  const int64_t images = demand.items.empty() && flags.videos_per_prompt.value_or(0) == 0 ? 1 : demand.images;
  limits.images_per_prompt =
      flags.images_per_prompt.value_or(flags.engine_defaults ? kDefaultItemsPerPrompt : images);
  limits.videos_per_prompt =
      flags.videos_per_prompt.value_or(flags.engine_defaults ? kDefaultItemsPerPrompt : demand.videos);
  limits.skip_mm_profiling = flags.skip_mm_profiling;
  const Preprocessing media = preprocessing_for(deployment, flags);
  const bool sized =
      !flags.max_pixels && !flags.engine_defaults && limits.images_per_prompt + limits.videos_per_prompt > 0;
  limits.max_pixels =
      sized ? sized_max_pixels(deployment, media, demand, limits) : flags.max_pixels.value_or(0);
  limits.largest_item = largest_item(deployment, media, limits);
  limits.encoder_budget = std::max(limits.max_num_batched_tokens, limits.largest_item.tokens);
}

}  // namespace

Preprocessing preprocessing_for(const Deployment& deployment, const LimitFlags& flags) {
  Preprocessing media = deployment.model->media.value_or(Preprocessing());
  for (Preprocessing::Modality* modality : {&media.image, &media.video}) {
    modality->min_pixels = flags.min_pixels.value_or(modality->min_pixels);
    modality->max_pixels = flags.max_pixels.value_or(modality->max_pixels);
  }
  if (flags.min_pixels > media.image.max_pixels) {
    fail("--min-pixels {} is above the maximum of {}; lower it, or raise --max-pixels",
         media.image.min_pixels, media.image.max_pixels);
  }
  return media;
}

Prompt prepare_prompt(const Deployment& deployment, const LimitFlags& flags, int64_t text_tokens,
                      const std::vector<Media>& media) {
  if (deployment.is_diffusion()) {
    fail("{} is a diffusion model, and this command is for language models; use `estimate` or `sweep`",
         deployment.model->id);
  }
  Prompt prompt{.tokens = text_tokens};
  if (!deployment.model->media) {
    const char* flag = !media.empty() ? media[0].is_video() ? "video" : "image"
                       : flags.images_per_prompt || flags.videos_per_prompt ? "limit-mm-per-prompt"
                       : flags.min_pixels                                   ? "min-pixels"
                       : flags.max_pixels                                   ? "max-pixels"
                       : flags.skip_mm_profiling                            ? "skip-mm-profiling"
                                                                            : nullptr;
    if (flag != nullptr)
      fail("--{} does not apply: {} takes text only; leave it out", flag, deployment.model->id);
    return prompt;
  }
  const Preprocessing preprocessing = preprocessing_for(deployment, flags);
  prompt.items.reserve(media.size());
  for (const Media& one : media) {
    const MediaItem& item = prompt.items.emplace_back(preprocess(one, preprocessing));
    prompt.visual_tokens += item.visual_tokens;
    prompt.tokens += item.prompt_tokens;
  }
  return prompt;
}

void Demand::add(const Prompt& prompt, int64_t output_tokens) {
  longest_prompt = std::max(longest_prompt, prompt.tokens);
  longest_request = std::max(longest_request, prompt.tokens + output_tokens);
  const int64_t clips =
      std::ranges::count_if(prompt.items, [](const MediaItem& item) { return item.media.is_video(); });
  videos = std::max(videos, clips);
  images = std::max<int64_t>(images, prompt.items.size() - clips);
  for (const MediaItem& item : prompt.items) {
    const auto place = std::ranges::lower_bound(items, item.media, {}, &MediaItem::media);
    if (place == items.end() || place->media != item.media) items.insert(place, item);
  }
}

Limits resolve_limits(const Deployment& deployment, const LimitFlags& flags, const Demand& demand) {
  const Engine::Scheduler& defaults = deployment.engine.scheduler;
  const int64_t sized_context =
      std::min(round_up(demand.longest_request, kContextMultiple), deployment.max_context);
  const int64_t seqs = flags.max_num_seqs.value_or(flags.engine_defaults && !defaults.whole_batch
                                                       ? defaults.max_num_seqs
                                                       : std::max(defaults.max_num_seqs, demand.concurrency));
  const int64_t step_tokens = defaults.whole_batch ? checked_mul(seqs, demand.longest_prompt)
                                                   : std::max(defaults.max_num_batched_tokens, seqs);
  if (flags.max_num_seqs && flags.max_num_batched_tokens && *flags.max_num_batched_tokens < seqs) {
    fail(
        "--max-num-batched-tokens {} is less than --max-num-seqs {}, and each sequence needs a token; raise "
        "it",
        *flags.max_num_batched_tokens, seqs);
  }
  Limits limits{
      .gpu_memory_utilization =
          flags.gpu_memory_utilization.value_or(deployment.engine.memory.gpu_memory_utilization),
      .kv_cache_memory_bytes = flags.kv_cache_memory_bytes.value_or(0),
      .max_model_len =
          flags.max_model_len.value_or(flags.engine_defaults ? deployment.max_context : sized_context),
      .max_num_batched_tokens = flags.max_num_batched_tokens.value_or(step_tokens),
  };
  limits.max_num_seqs = std::min(seqs, limits.max_num_batched_tokens);
  if (deployment.model->media) resolve_media_limits(deployment, flags, demand, limits);
  return limits;
}

}  // namespace roofcast
