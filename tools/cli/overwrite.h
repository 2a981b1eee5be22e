#pragma once

#include "tools/cli/command.h"

namespace roofcast {

// Refuses an --output or --timeline that names a file which the command line also gives for something else.
void refuse_overwrite(const Command& command, const Arguments& arguments);

}  // namespace roofcast
