#include "simulator/support/builtin.h"

#include "simulator/support/files.h"
#include "simulator/support/text.h"

namespace roofcast {

constexpr std::string_view kExtension = ".yaml";

std::vector<std::string> builtin_names(std::string_view folder) {
  std::vector<std::string> names;
  for (const BuiltinFile& file : builtin_files()) {
    if (file.path.substr(0, file.path.rfind('/')) != folder) continue;
    std::string_view name = file.path.substr(folder.size() + 1);
    name.remove_suffix(kExtension.size());
    names.emplace_back(name);
  }
  return names;
}

std::optional<Document> find_builtin(std::string_view folder, std::string_view name) {
  const std::string path = fmt::format("{}/{}{}", folder, lowercase(name), kExtension);
  for (const BuiltinFile& file : builtin_files()) {
    if (file.path == path) return parse_yaml(file.text, path);
  }
  return std::nullopt;
}

Document load_builtin_or_file(std::string_view folder, const std::string& name, std::string_view what) {
  if (auto builtin = find_builtin(folder, name)) return std::move(*builtin);
  if (is_file(name) || name.ends_with(kExtension) || name.ends_with(".yml")) return load_yaml(name);
  throw InputError(unknown_name(what, name, builtin_names(folder)));
}

}  // namespace roofcast
