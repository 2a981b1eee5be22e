#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include <sstream>

#include "tools/cli/command.h"

namespace nb = nanobind;

namespace roofcast {
namespace {

// Words and results are bytes, since a path need not be UTF-8.
nb::tuple run(const nb::list& command_line) {
  std::vector<std::string> words;
  for (const nb::handle item : command_line) {
    const auto word = nb::cast<nb::bytes>(item);
    words.emplace_back(word.c_str(), word.size());
  }
  std::ostringstream out;
  std::ostringstream err;
  Console console{out, err};
  const int status = [&] {
    const nb::gil_scoped_release release;
    return run_cli(std::move(words), console);
  }();
  return nb::make_tuple(status, nb::bytes(out.view().data(), out.view().size()),
                        nb::bytes(err.view().data(), err.view().size()));
}

bool is_repeatable(const std::string& command_name, const std::string& flag_name) {
  for (const Command& command : all_commands()) {
    const Flag* flag = find_flag(command.flags, flag_name);
    if (command.name == command_name && flag != nullptr) return flag->repeatable;
  }
  return false;
}

}  // namespace
}  // namespace roofcast

NB_MODULE(_core, core) {
  core.def("run", roofcast::run);
  core.def("is_repeatable", roofcast::is_repeatable);
}
