#include "tools/cli/timeline.h"

#include <ostream>

#include "tools/cli/same_file.h"

namespace roofcast {

Flag timeline_flag(const std::string& what) {
  return {"timeline", "FILE", "Also write a Chrome trace, for Perfetto, of " + what, "Output"};
}

void write_timeline(const Arguments& arguments, Console& console, bool fits,
                    const std::function<std::string()>& trace) {
  const auto path = arguments.last("timeline");
  if (!path) return;
  if (*path == "-") fail("--timeline needs a file, since the report goes to standard output");
  for (const char* flag : {"output", "trace", "scenarios", "hardware", "engine"}) {
    if (const auto other = arguments.last(flag); other && is_same_file(*path, *other))
      fail("--timeline {} is also the file of --{}; choose another", *path, flag);
  }
  if (!arguments.positionals.empty() && is_same_file(*path, arguments.positionals[0]))
    fail("--timeline {} is also the model's file; choose another", *path);
  if (fits) return write_file(*path, trace());
  console.err << "warning: --timeline wrote nothing, since the workload does not fit\n";
}

}  // namespace roofcast
