#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

namespace roofcast {

enum ExitStatus { kYes = 0, kNo = 1, kBadInput = 2, kOurBug = 3 };

// Results go to `out`; errors, logs and progress to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool shows_progress = false;  // `err` is a terminal.

  // What a command built and no longer needs. Freeing it takes a tenth of an estimate, so main() does not.
  std::shared_ptr<void> litter;

  void log(const std::string& message) const;
  // Rewrites one line, on a terminal only. An empty message clears it.
  void progress(const std::string& message) const;
};

// Runs one command line, given without the program's name. Throws nothing.
int run_cli(std::vector<std::string> words, Console& console);

}  // namespace roofcast
