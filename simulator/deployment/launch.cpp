#include "simulator/deployment/launch.h"

#include "simulator/support/text.h"

namespace roofcast {
namespace {

std::string media_limits_json(const Limits& limits) {
  return to_json(Document::map({{"image", limits.images_per_prompt}, {"video", limits.videos_per_prompt}}),
                 -1);
}

// Processors that limit a whole clip read `size`, and the others `min_pixels` and `max_pixels`.
std::string processor_json(const Deployment& deployment, const LimitFlags& flags, const Limits& limits) {
  const Preprocessing media = preprocessing_for(deployment, flags);
  const Preprocessing::Modality& modality =
      limits.videos_per_prompt > 0 && limits.images_per_prompt == 0 ? media.video : media.image;
  Document settings;
  if (media.video.limits_cover_clip) {
    settings.set(
        "size",
        Document::map({{"shortest_edge", modality.min_pixels},
                       {"longest_edge", limits.max_pixels > 0 ? limits.max_pixels : modality.max_pixels}}));
  } else {
    if (flags.min_pixels) settings.set("min_pixels", *flags.min_pixels);
    if (limits.max_pixels > 0) settings.set("max_pixels", limits.max_pixels);
  }
  return to_json(settings, -1);
}

}  // namespace

std::string launch_command(const Deployment& deployment, const LimitFlags& flags, const Limits& limits,
                           const Demand& demand) {
  const Document& launch = deployment.engine.launch;
  if (launch.find("command") == nullptr) return "";
  const Setup& setup = deployment.setup;
  const std::string& id = deployment.model->id;
  const std::string kind = deployment.quantization == "none" || deployment.quantization == "fp8_online"
                               ? "16-bit"
                               : deployment.quantization;
  std::string command = replace_all(
      launch["command"].text(), "{}",
      shell_quote(deployment.needs_other_checkpoint ? fmt::format("<{} checkpoint of {}>", kind, id) : id));
  const auto add = [&](bool wanted, const char* name, const auto& value) {
    const Document* form = launch["flags"].find(name);
    if (wanted && form != nullptr)
      command += " " + replace_all(form->text(), "{}", shell_quote(fmt::format("{}", value)));
  };
  const Engine::Scheduler& defaults = deployment.engine.scheduler;
  add(setup.tp > 1, "tensor-parallel-size", setup.tp);
  add(setup.pp > 1, "pipeline-parallel-size", setup.pp);
  add(setup.dp > 1, "data-parallel-size", setup.dp);
  add(setup.ulysses > 1, "ulysses-degree", setup.ulysses);
  add(setup.cfg_parallel > 1, "cfg-parallel-size", setup.cfg_parallel);
  add(setup.expert_parallel, "enable-expert-parallel", setup.tp * setup.dp);
  add(setup.encoder_mode == "data", "mm-encoder-tp-mode", "data");
  add(setup.dtype != "auto", "dtype", setup.dtype);
  add(setup.quantization == "fp8_online", "quantization", "fp8");
  add(setup.kv_cache_dtype != "auto", "kv-cache-dtype", setup.kv_cache_dtype);
  add(flags.gpu_memory_utilization.has_value(), "gpu-memory-utilization", limits.gpu_memory_utilization);
  add(limits.kv_cache_memory_bytes > 0, "kv-cache-memory-bytes", limits.kv_cache_memory_bytes);
  add(flags.max_model_len || !flags.engine_defaults, "max-model-len", limits.max_model_len);
  add(flags.max_num_batched_tokens || limits.max_num_batched_tokens != defaults.max_num_batched_tokens,
      "max-num-batched-tokens", limits.max_num_batched_tokens);
  add(flags.max_num_seqs || limits.max_num_seqs != defaults.max_num_seqs, "max-num-seqs",
      limits.max_num_seqs);
  if (deployment.model->media) {
    int64_t frames = 0;
    for (const MediaItem& item : demand.items) frames = std::max(frames, item.media.frames);
    add(flags.images_per_prompt || flags.videos_per_prompt || !flags.engine_defaults, "limit-mm-per-prompt",
        media_limits_json(limits));
    add(flags.min_pixels || limits.max_pixels > 0, "mm-processor-kwargs",
        processor_json(deployment, flags, limits));
    add(frames > 0, "media-io-kwargs", fmt::format(R"({{"video":{{"num_frames":{}}}}})", frames));
    add(limits.skip_mm_profiling, "skip-mm-profiling", "");
  }
  add(setup.enforce_eager, "enforce-eager", "");
  return command;
}

FlagValues limit_flags(const Deployment& deployment, const Limits& limits) {
  FlagValues flags{{"max-model-len", std::to_string(limits.max_model_len)}};
  if (deployment.model->media) flags.emplace_back("limit-mm-per-prompt", media_limits_json(limits));
  if (limits.max_pixels > 0) flags.emplace_back("max-pixels", std::to_string(limits.max_pixels));
  return flags;
}

}  // namespace roofcast
