#pragma once

#include <string>

#include "simulator/deployment/flags.h"
#include "simulator/deployment/limits.h"

namespace roofcast {

// The shell command that starts the engine with this layout and these limits; empty if the engine is
// no server. Settings that are the engine's own defaults are left out.
std::string launch_command(const Deployment& deployment, const LimitFlags& flags, const Limits& limits,
                           const Demand& demand);

// The flags, in Roofcast's spelling, that pin the context and media limits.
FlagValues limit_flags(const Deployment& deployment, const Limits& limits);

}  // namespace roofcast
