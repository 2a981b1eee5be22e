#include "tools/cli/overwrite.h"

#include <filesystem>

#include "simulator/support/text.h"

namespace roofcast {
namespace {

// Neither file need exist yet.
bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code missing;
  return fs::equivalent(a, b, missing) ||
         fs::absolute(a, missing).lexically_normal() == fs::absolute(b, missing).lexically_normal();
}

}  // namespace

void refuse_overwrite(const Command& command, const Arguments& arguments) {
  for (const std::string written : {"output", "timeline"}) {
    const auto path = arguments.last(written);
    if (!path || *path == "-") continue;
    const auto refuse_if_among = [&](const std::string& list, const std::string& owner) {
      std::vector<std::string> files = split(list, ',');
      files.insert(files.end(), {list, list + "/config.json"});
      for (const std::string& file : files) {
        if (is_same_file(*path, file))
          fail("--{} {} would overwrite the file of {}; choose another", written, *path, owner);
      }
    };
    for (const std::string& positional : arguments.positionals) refuse_if_among(positional, "the argument");
    for (const auto& [name, value] : arguments.flags) {
      // A spec may be refitted in place.
      if (name == written || (command.name == "calibrate" && name == "hardware")) continue;
      if (name == "hardware" || find_flag(command.flags, name)->value_name.ends_with("FILE"))
        refuse_if_among(value, "--" + name);
    }
  }
}

}  // namespace roofcast
