#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulator/hardware/hardware.h"
#include "simulator/support/document.h"

namespace roofcast {

// One version of a serving engine on one device. See docs/engines.md.
struct Engine {
  struct Kernels {
    std::vector<std::string> fuse;     // Rules, families or "all".
    std::vector<std::string> no_fuse;  // Exceptions.
    // The rules for a diffusion pipeline's text encoder and VAE, which the engine takes from libraries.
    std::vector<std::string> library_fuse;
    bool own_all_reduce = false;       // Instead of NCCL's.
    int64_t largest_graph_tokens = 0;  // Steps up to this size replay a captured graph.
    // Weight-only kernels refuse a matrix whose sides are not multiples of these; 0 if they pad.
    int64_t weight_only_columns = 0;
    int64_t weight_only_inner = 0;
    int64_t fp8_width_multiple = 0;
    double sampler_traffic_bytes_per_logit = 0;
    bool captures_prefill = true;  // In pieces, around attention. If not, only decode steps replay a graph.
    // The terms of a kernel's time in this engine, against the same kernel measured alone.
    double compute_scale = 1;
    double memory_scale = 1;
    double launch_scale = 1;
    double link_scale = 1;
    double collective_latency_scale = 1;
  };

  struct Host {
    double eager_launch_s = 0;     // For each kernel that Python launches.
    double compiled_launch_s = 0;  // For each kernel of a decoder step that is not replayed whole.
    double step_s = 0;             // Scheduling, preparing inputs and handling outputs,
    double sequence_s = 0;         // and more for each sequence in the step.
    bool overlaps_device = false;  // Whether that happens during the step before.
    double exposed_s = 0;          // The part of a step's host work that is never hidden.
    double request_s = 0;          // Passing a request between processes, and returning its first token.
    double prompt_token_s = 0;     // Reading and tokenising a prompt, for each token.
    double media_token_s = 0;      // Moving a visual token's patches to the device, which stalls the step.
    double media_item_s = 0;       // Decoding, resizing and moving an image or video,
    double media_pixel_s = 0;      // and more for each of its pixels.
  };

  struct Scheduler {
    int64_t max_num_batched_tokens = 0;
    int64_t max_num_seqs = 0;
    int64_t block_size = 0;
    bool whole_batch = false;  // There is no scheduler: the first two are sized to the batch.
    // What the KV cache must have room for before a request starts. The whole request's blocks are set aside.
    enum class Admission { chunk, prompt, request };
    Admission admission = Admission::prompt;
    bool prefill_first = false;  // Prefill has steps of its own, and decodes wait for them.
    bool splits_prompts = true;  // If not, only a prompt that is longer than a step is split.
    bool prefix_caching = false;
  };

  struct Memory {
    double gpu_memory_utilization = 0;
    double sampler_bytes_per_logit = 0;
    int64_t runtime_bytes = 0;        // Held outside PyTorch's allocator,
    int64_t communicator_bytes = 0;   // and more with tensor parallelism.
    int64_t dense_graph_bytes = 0;    // Deducted for captured graphs, for a model without experts
    int64_t experts_graph_bytes = 0;  // and for one with them.
    int64_t reserved_blocks = 0;
    bool zero_limits_skip_encoder = false;
    // If not, the profiling run encodes as many items as the limits allow a prompt.
    bool profiles_one_encoder_budget = true;
    // By model type, where the engine sizes its cache of encoder outputs past the largest item.
    std::map<std::string, int64_t> encoder_cache_tokens;
  };

  std::string name;
  std::string version;
  bool runs_language = true;
  bool runs_diffusion = true;
  Kernels kernels;
  Host host;
  Scheduler scheduler;
  Memory memory;
  Document launch;  // The command, and a template for each flag.
  std::vector<std::string> warnings;

  std::string label() const { return version.empty() ? name : name + "@" + version; }
  // The tokens of the captured graph that a step replays; 0 if it runs without one.
  int64_t captured_tokens(int64_t tokens, int64_t max_num_seqs) const;
};

// `choice` is NAME, NAME@VERSION, FILE or FILE@VERSION. The result holds the settings for that version
// and device, without `before` and `on_device`.
Document load_engine_document(const std::string& choice, const Hardware& device);
Engine parse_engine(const Document& settings);
std::vector<std::string> engine_names();

}  // namespace roofcast
