#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/support/document.h"

namespace roofcast {

// A YAML file compiled into the binary, by its path in the checkout.
struct BuiltinFile {
  std::string_view path;
  std::string_view text;
};

const std::vector<BuiltinFile>& builtin_files();
std::string_view product_version();

// The sorted names, without ".yaml", of the built-in files directly in `folder`.
std::vector<std::string> builtin_names(std::string_view folder);

// `folder`/`name`.yaml, with `name` in any letter case.
std::optional<Document> find_builtin(std::string_view folder, std::string_view name);

// A built-in of `folder`, or else the user's file of that path. `what` names the kind for errors.
Document load_builtin_or_file(std::string_view folder, const std::string& name, std::string_view what);

}  // namespace roofcast
