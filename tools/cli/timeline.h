#pragma once

#include <functional>

#include "tools/cli/command.h"

namespace roofcast {

// --timeline FILE. `what` ends its help.
Flag timeline_flag(const std::string& what);

// Writes the trace if --timeline asks for one. A workload that does not fit has none.
void write_timeline(const Arguments& arguments, Console& console, bool fits,
                    const std::function<std::string()>& trace);

}  // namespace roofcast
