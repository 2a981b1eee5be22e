#pragma once

#include <string>
#include <vector>

#include "simulator/deployment/workspace.h"
#include "simulator/estimate/figures.h"

namespace roofcast {

using FlagValues = std::vector<std::pair<std::string, std::string>>;

// "--tp 4 --enable-expert-parallel"
std::string flags_text(const FlagValues& flags);

bool fits_with(Workspace& workspace, const Settings& settings, const FlagValues& flags);

// Flags that, added to the command, make the workload fit. Each set has been tried.
std::vector<FlagValues> find_remedies(Workspace& workspace, const Settings& settings,
                                      const Deployment& deployment, const Figures& figures);

// Like Workspace::deploy, but the error for an impossible layout also lists layouts that work.
std::shared_ptr<const Deployment> deploy_or_advise(Workspace& workspace, const Settings& settings);

}  // namespace roofcast
