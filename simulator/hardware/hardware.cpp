#include "simulator/hardware/hardware.h"

#include <algorithm>

#include "simulator/support/builtin.h"
#include "simulator/support/checked.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr std::string_view kFolder = "hardware_specs";

// Limits far beyond any device, which keep every time finite.
double figure(const Document& value) {
  if (value.real() < 1e-3 || value.real() > 1e7) value.expected("between 0.001 and 10,000,000");
  return value.real();
}

double optional_figure(const Document& value) {
  return value.is_null() || value.real() == 0 ? 0 : figure(value);
}

int count(const Document& value) {
  if (value.positive_integer() > 100'000) value.expected("at most 100,000");
  return static_cast<int>(value.integer());
}

size_t choice(const Document& value, std::string_view what, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lowercase(value.text()));
  if (found == names.end()) throw LocatedError(value.where(), unknown_name(what, value.text(), names));
  return found - names.begin();
}

}  // namespace

std::string_view name_of(Evidence::Level level) {
  constexpr std::string_view kNames[] = {"measured", "inherited", "datasheet"};
  return kNames[static_cast<int>(level)];
}

double Hardware::peak_flops(Precision precision) const {
  switch (precision) {
    case Precision::fp32: return fp32_flops;
    case Precision::fp8:
    case Precision::fp8_block: return fp8_flops;
    case Precision::int8: return int8_flops;
    case Precision::nvfp4: return fp4_flops;
    default: return bf16_flops;
  }
}

Document load_hardware_document(const std::string& id_or_file) {
  return load_builtin_or_file(kFolder, id_or_file, "device");
}

Hardware parse_hardware(const Document& spec) {
  Hardware device;
  device.id = spec.at("id").text();
  device.name = spec.at("name").text();
  const std::vector<std::string> platforms{"cuda", "rocm", "xpu", "ascend"};
  device.platform = platforms[choice(spec.at("platform"), "platform", platforms)];
  device.features = spec["features"].texts();
  device.memory_bytes = static_cast<int64_t>(figure(spec.at("memory_gib")) * kGiB);
  device.usable_memory_bytes =
      device.memory_bytes - static_cast<int64_t>(optional_figure(spec["reserved_memory_gib"]) * kGiB);
  device.memory_bytes_per_s = figure(spec.at("memory_bw_gbs")) * 1e9;
  device.host_link_bytes_per_s = figure(spec.at("host_link_gbs")) * 1e9;
  device.devices_per_node = count(spec.at("devices_per_node"));
  device.devices_per_link_domain = spec.find("devices_per_link_domain") != nullptr
                                       ? count(spec["devices_per_link_domain"])
                                       : device.devices_per_node;
  device.topology =
      static_cast<Topology>(choice(spec.at("topology"), "topology", {"switched", "mesh", "pcie"}));
  device.link_bytes_per_s = figure(spec.at("scale_up_gbs")) * 1e9;
  device.cores = count(spec.at("cores"));
  device.cache_bytes = figure(spec.at("l2_mib")) * kMiB;
  device.power_w = optional_figure(spec["tdp_w"]);
  device.bf16_flops = figure(spec.at("bf16_tflops")) * 1e12;
  device.fp8_flops = optional_figure(spec["fp8_tflops"]) * 1e12;
  device.int8_flops = optional_figure(spec["int8_tops"]) * 1e12;
  device.fp4_flops = optional_figure(spec["fp4_tflops"]) * 1e12;
  device.fp32_flops = figure(spec.at("fp32_tflops")) * 1e12;
  device.evidence.typical_error = 0.4;
  return device;
}

Hardware load_hardware(const std::string& id_or_file) {
  return parse_hardware(load_hardware_document(id_or_file));
}

std::vector<std::string> hardware_ids() { return builtin_names(kFolder); }

}  // namespace roofcast
