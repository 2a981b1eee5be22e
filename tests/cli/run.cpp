#include "run.h"

#include <sstream>

#include "tools/cli/cli.h"

namespace roofcast::testing {

Outcome run(const std::string& command_line) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (const char c : command_line) {
    if (c == '\'') {
      quoted = !quoted;
    } else if (c != ' ' || quoted) {
      words.back() += c;
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  std::ostringstream out;
  std::ostringstream err;
  Console console{out, err};
  const int status = run_cli(words, console);
  return {status, out.str(), err.str()};
}

Document run_json(const std::string& command_line) {
  const Outcome outcome = run(command_line + " --format json");
  REQUIRE_MESSAGE(outcome.status <= 1, command_line, ": ", outcome.err);
  return outcome.json();
}

std::string refusal(const std::string& command_line) {
  const Outcome outcome = run(command_line);
  CHECK_MESSAGE(outcome.status == 2, command_line);
  return outcome.err;
}

}  // namespace roofcast::testing
