#include "simulator/engine/engine.h"

#include <algorithm>
#include <cmath>

#include "simulator/engine/overheads.h"
#include "simulator/support/builtin.h"
#include "simulator/support/checked.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr std::string_view kEngines = "simulator/engine/profiles";
constexpr double kLargestSetting = 1e9;

// The leading numbers of "0.19.1rc1", padded so that "0.20" equals "0.20.0".
std::vector<int64_t> version_numbers(std::string_view version) {
  if (version.starts_with('v')) version.remove_prefix(1);
  std::vector<int64_t> numbers;
  for (const std::string& part : split(version, '.')) {
    const size_t digits = part.find_first_not_of("0123456789");
    const auto number = parse_integer(part.substr(0, digits));
    if (number) numbers.push_back(*number);
    if (!number || digits != std::string::npos) break;
  }
  if (numbers.empty()) fail("'{}' is not a version; write numbers and dots, such as 0.11.0", version);
  numbers.resize(3);
  return numbers;
}

bool device_matches(const Document& when, const Hardware& device) {
  when.allow_keys({"platform", "with", "without", "min_memory_gib"});
  const auto has = [&](const std::string& feature) { return contains(device.features, feature); };
  return (when["platform"].is_null() || contains(when["platform"].texts(), device.platform)) &&
         (when["min_memory_gib"].is_null() || device.memory_bytes >= when["min_memory_gib"].real() * kGiB) &&
         std::ranges::all_of(when["with"].texts(), has) && std::ranges::none_of(when["without"].texts(), has);
}

// A key that was left blank would otherwise wipe what the base has there.
void refuse_blanks(const Document& settings) {
  for (const auto& [key, value] : settings.entries()) {
    if (value.is_null()) fail_at(value.where(), "'{}' has no value; give one, or remove the line", key);
    if (value.is_map()) refuse_blanks(value);
  }
}

// A layer's own settings, then those of its `on_device` entries that apply.
void apply_layer(Document& settings, const Document& layer, const Hardware& device) {
  Document own = Document::map();
  own.place(layer.where(), "");
  for (const auto& [key, value] : layer.entries()) {
    if (key != "before" && key != "on_device" && key != "base") own.set(key, value);
  }
  settings.merge(own);
  for (const Document& entry : layer["on_device"].items()) {
    entry.allow_keys({"when", "set"});
    if (device_matches(entry.at("when"), device)) settings.merge(entry.at("set"));
  }
}

// Reads a section's fields, and then refuses any key that was not asked for.
class Section {
 public:
  explicit Section(const Document& document) : document_(document) {}

  const Document& field(const std::string& key) {
    if (!contains(known_, key)) known_.push_back(key);
    return document_[key];
  }
  double real(const std::string& key, double unit = 1) {
    const Document& value = field(key);
    if (!value.is_null() && value.non_negative_real() > kLargestSetting) value.expected("at most 1e9");
    return value.is_null() ? 0 : value.real() * unit;
  }
  int64_t count(const std::string& key) { return real(key) == 0 ? 0 : document_[key].integer(); }
  int64_t required_count(const std::string& key) {
    document_.at(key).positive_integer();
    return count(key);
  }
  int64_t gib(const std::string& key) { return std::llround(real(key, kGiB)); }
  bool flag(const std::string& key, bool fallback = false) {
    return field(key).is_null() ? fallback : document_[key].boolean();
  }
  void finish() const { document_.allow_keys(known_); }

 private:
  const Document& document_;
  std::vector<std::string> known_;
};

Engine::Scheduler::Admission admission_of(const Document& value) {
  using enum Engine::Scheduler::Admission;
  if (value.is_null() || value.text() == "prompt") return prompt;
  if (value.text() != "chunk" && value.text() != "request") value.expected("chunk, prompt or request");
  return value.text() == "chunk" ? chunk : request;
}

}  // namespace

int64_t Engine::captured_tokens(int64_t tokens, int64_t max_num_seqs) const {
  const int64_t padded = tokens <= 2 ? tokens : round_up(tokens, tokens <= 4 ? 4 : tokens <= 256 ? 8 : 16);
  return padded <= std::min(kernels.largest_graph_tokens, 2 * max_num_seqs) ? padded : 0;
}

Document load_engine_document(const std::string& choice, const Hardware& device) {
  const size_t at = is_yaml_name(choice) ? std::string::npos : choice.rfind('@');
  const Document file = load_builtin_or_file(kEngines, choice.substr(0, at), "engine");
  file.schema_version(1);
  refuse_blanks(file);
  const std::string wanted = at == std::string::npos ? "" : choice.substr(at + 1);

  Document settings = Document::map();
  if (const Document* base = file.find("base")) {
    settings = located(base->where(), [&] {
      const std::string name = base->text().substr(0, base->text().find('@'));
      if (!contains(engine_names(), name))
        throw InputError(unknown_name("built-in engine", name, engine_names()));
      return load_engine_document(
          wanted.empty() || file.find("version") != nullptr ? base->text() : name + "@" + wanted, device);
    });
  }
  apply_layer(settings, file, device);
  if (wanted.empty()) return settings;

  // Changes are undone from the newest back to the wanted version.
  const std::vector<int64_t> numbers = version_numbers(wanted);
  std::vector<Document::Entry> changes = file["before"].entries();
  const auto numbers_of = [](const Document::Entry& change) {
    return located(change.value.where(), [&] { return version_numbers(change.key); });
  };
  std::ranges::stable_sort(changes, std::greater(), numbers_of);
  for (const Document::Entry& change : changes) {
    if (numbers < numbers_of(change)) apply_layer(settings, change.value, device);
  }
  if (file.find("version") != nullptr && numbers > version_numbers(file["version"].text()))
    settings.set("newest_known", file["version"]);
  settings.set("version", wanted);
  return settings;
}

Engine parse_engine(const Document& settings) {
  settings.allow_keys({"schema_version", "name", "about", "version", "newest_known", "runs", "kernels",
                       "host", "scheduler", "memory", "launch"});
  Engine engine{settings.at("name").text(), settings["version"].is_null() ? "" : settings["version"].text()};
  if (const Document* newest = settings.find("newest_known")) {
    engine.warnings.push_back(fmt::format("{} is newer than the engine's profile, so the rules of {} apply.",
                                          engine.label(), newest->text()));
  }

  if (const Document* runs = settings.find("runs")) {
    for (const std::string& kind : runs->texts()) {
      if (!contains({"language", "diffusion"}, kind)) runs->expected("a list of 'language' and 'diffusion'");
    }
    engine.runs_language = contains(runs->texts(), "language");
    engine.runs_diffusion = contains(runs->texts(), "diffusion");
  }

  Section kernels(settings["kernels"]);
  engine.kernels = {
      .fuse = kernels.field("fuse").texts(),
      .no_fuse = kernels.field("no_fuse").texts(),
      .library_fuse = kernels.field("library_fuse").texts(),
      .own_all_reduce = kernels.flag("own_all_reduce"),
      .largest_graph_tokens = kernels.count("largest_graph_tokens"),
      .weight_only_columns = kernels.count("weight_only_columns"),
      .weight_only_inner = kernels.count("weight_only_inner"),
      .fp8_width_multiple = kernels.count("fp8_width_multiple"),
      .sampler_traffic_bytes_per_logit = kernels.real("sampler_traffic_bytes_per_logit"),
      .captures_prefill = kernels.flag("captures_prefill", true),
  };
  Section host(settings["host"]);
  engine.host.overlaps_device = host.flag("overlaps_device");
  for (const Overhead& overhead : overheads()) {
    Section& section = overhead.section == "host" ? host : kernels;
    if (section.field(overhead.key).is_null()) continue;
    if (overhead.least > 0) section.field(overhead.key).positive_real();
    overhead.field(engine) = section.real(overhead.key, overhead.unit);
  }
  // Only language models are scheduled, and only their engines claim a share of the memory.
  Section scheduler(engine.runs_language ? settings.at("scheduler") : settings["scheduler"]);
  if (engine.runs_language) {
    engine.scheduler = {
        .max_num_batched_tokens = scheduler.required_count("max_num_batched_tokens"),
        .max_num_seqs = scheduler.required_count("max_num_seqs"),
        .block_size = scheduler.required_count("block_size"),
        .whole_batch = scheduler.flag("whole_batch"),
        .admission = admission_of(scheduler.field("admission")),
        .prefill_first = scheduler.flag("prefill_first"),
        .splits_prompts = scheduler.flag("splits_prompts", true),
        .prefix_caching = scheduler.flag("prefix_caching"),
    };
  }
  Section memory(settings.at("memory"));
  engine.memory = {
      .gpu_memory_utilization = memory.real("gpu_memory_utilization"),
      .sampler_bytes_per_logit = memory.real("sampler_bytes_per_logit"),
      .runtime_bytes = memory.gib("runtime_gib"),
      .communicator_bytes = memory.gib("communicator_gib"),
      .dense_graph_bytes = memory.gib("dense_graph_gib"),
      .experts_graph_bytes = memory.gib("experts_graph_gib"),
      .reserved_blocks = memory.count("reserved_blocks"),
      .zero_limits_skip_encoder = memory.flag("zero_limits_skip_encoder"),
      .profiles_one_encoder_budget = memory.flag("profiles_one_encoder_budget", true),
  };
  for (const auto& [type, tokens] : memory.field("encoder_cache_tokens").entries()) {
    engine.memory.encoder_cache_tokens[type] = tokens.positive_integer();
  }
  for (const Section* section : {&kernels, &host, &scheduler, &memory}) section->finish();
  if (engine.runs_language) {
    const Document& utilization = settings["memory"].at("gpu_memory_utilization");
    if (utilization.positive_real() > 1) utilization.expected("at most 1");
  }
  engine.launch = settings["launch"];
  engine.launch.allow_keys({"command", "flags"});
  return engine;
}

std::vector<std::string> engine_names() { return builtin_names(kEngines); }

}  // namespace roofcast
