#include "simulator/passes/quantization.h"

#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr int64_t kHalfScale = 16;
constexpr int64_t kFloatScale = 32;

constexpr WeightFormat kFp8PerTensor{Precision::fp8, 8, 0, 0, kFloatScale};
constexpr WeightFormat kNvfp4{Precision::nvfp4, 4, 16, 1, 8};

WeightFormat per_channel(Precision precision) { return {precision, 8, 0, 1, kFloatScale}; }

WeightFormat fp8_blocks(int64_t rows, int64_t columns) {
  return {Precision::fp8_block, 8, columns, rows, kFloatScale};
}

WeightFormat fp8_blocks(const Document& sizes) {
  if (sizes.items().size() != 2) sizes.expected("[rows, columns]");
  return fp8_blocks(sizes.items()[0].positive_integer(), sizes.items()[1].positive_integer());
}

// A group of -1 is the whole row. Zero points are as wide as the weights.
WeightFormat weights_only(int64_t bits, int64_t group, bool zero_points) {
  return {bits > 4 ? Precision::weight_8bit : Precision::int4, bits, std::max<int64_t>(group, 0), 1,
          kHalfScale + (zero_points ? bits : 0)};
}

int64_t read_bits(const Document& bits) {
  if (bits.integer() < 2 || bits.integer() > 8) bits.expected("from 2 to 8");
  return bits.integer();
}

int64_t read_group(const Document& settings, int64_t fallback) {
  const Document* group = settings.find("group_size");
  if (group == nullptr) return fallback;
  return group->integer() == -1 ? -1 : group->positive_integer();
}

bool is_set(const Document& settings, const char* key, bool fallback) {
  return settings.find(key) != nullptr ? settings[key].boolean() : fallback;
}

Quantization::Group compressed_tensors_group(const Document& group) {
  const Document& weights = group.at("weights");
  const int64_t bits = read_bits(weights.at("num_bits"));
  const bool floating = weights.find("type") != nullptr && weights["type"].text() == "float";
  const bool inputs_too = group.find("input_activations") != nullptr;
  const std::string strategy = weights.find("strategy") != nullptr ? weights["strategy"].text() : "";

  Quantization::Group result{weights_only(bits, read_group(weights, -1), !is_set(weights, "symmetric", true)),
                             false};
  if (floating && bits == 4) {
    result.format = kNvfp4;
    result.format.group_columns = read_group(weights, kNvfp4.group_columns);
    if (!inputs_too) result.format.precision = Precision::int4;
  } else if (bits == 8 && (floating || inputs_too)) {
    result.format = strategy == "block" ? fp8_blocks(weights.at("block_structure"))
                                        : per_channel(floating ? Precision::fp8 : Precision::int8);
    if (strategy == "tensor") result.format.group_rows = 0;
    if (!inputs_too) result.format.precision = Precision::weight_8bit;
  }
  for (const std::string& target : group["targets"].texts()) {
    if (target == "Linear") result.all_linears = true;
    result.targets.add(target, group.where());
  }
  return result;
}

void read_gptq(const Document& settings, Quantization& result) {
  Quantization::Group& group = result.groups.emplace_back();
  group.format = weights_only(read_bits(settings.at("bits")), read_group(settings, 128), true);
  result.covers_encoder = false;  // GPTQ tools quantise the decoder's layers only.
  result.covers_head = is_set(settings, "lm_head", false);
  for (const Document& names : settings["modules_in_block_to_quantize"].items()) {
    group.all_linears = false;
    for (const std::string& name : names.texts()) group.targets.add(name, names.where());
  }
  for (const auto& [pattern, rule] : settings["dynamic"].entries()) {
    if (pattern.starts_with("-:")) result.ignored.add("re:" + pattern.substr(2), rule.where());
  }
}

}  // namespace

Quantization checkpoint_quantization(const Document& config) {
  const Document* found = config.find("quantization_config");
  if (found == nullptr) found = config.find_path("text_config.quantization_config");
  if (found == nullptr) return {};
  const Document& settings = *found;
  Quantization result{.name = lowercase(settings.at("quant_method").text()), .covers_encoder = true};
  if (result.name == "awq") {
    result.groups = {{weights_only(read_bits(settings.at("bits")), read_group(settings, 128),
                                   is_set(settings, "zero_point", true))}};
  } else if (result.name == "gptq") {
    read_gptq(settings, result);
  } else if (result.name == "fp8") {
    const Document* blocks = settings.find("weight_block_size");
    result.groups = {{blocks != nullptr ? fp8_blocks(*blocks) : kFp8PerTensor}};
    if (blocks != nullptr) result.name = "fp8_block";
  } else if (result.name == "compressed-tensors") {
    for (const auto& group : settings.at("config_groups").entries())
      result.groups.push_back(compressed_tensors_group(group.value));
    result.covers_head = true;
    result.fp8_kv_cache = settings.find("kv_cache_scheme") != nullptr;
  } else {
    fail_at(settings.where(),
            "quant_method '{}' is not one of awq, gptq, fp8 and compressed-tensors; choose the nearest with "
            "--quantization ({})",
            result.name, join(quantization_names(), ", "));
  }
  for (const char* key : {"modules_to_not_convert", "ignored_layers", "ignore"}) {
    for (const std::string& entry : settings[key].texts()) result.ignored.add(entry, settings.where());
  }
  return result;
}

const std::vector<std::string>& quantization_names() {
  static const std::vector<std::string> names{"none", "fp8", "fp8_block", "fp8_online", "int8",
                                              "int4", "awq", "gptq",      "nvfp4"};
  return names;
}

Quantization chosen_quantization(const std::string& name) {
  if (!contains(quantization_names(), name))
    throw InputError(unknown_name("quantization", name, quantization_names()));
  if (name == "none") return {};
  if (name == "fp8_online")
    return {.name = name, .online = true, .groups = {{kFp8PerTensor}}, .covers_encoder = true};
  const WeightFormat format = name == "fp8"         ? per_channel(Precision::fp8)
                              : name == "fp8_block" ? fp8_blocks(128, 128)
                              : name == "int8"      ? per_channel(Precision::int8)
                              : name == "nvfp4"     ? kNvfp4
                                                    : weights_only(4, 128, name != "int4");
  return {.name = name, .hypothetical = true, .groups = {{format}}};
}

}  // namespace roofcast
