#pragma once

#include "simulator/estimate/diffusion_figures.h"
#include "simulator/estimate/estimate.h"

namespace roofcast {

struct DiffusionEstimate {
  Settings settings;
  std::shared_ptr<const Deployment> deployment;
  DiffusionFigures figures;
  int64_t parameters = 0;
  std::vector<PhaseReport> phases;  // One for each stage.
  std::string obstacle;
  std::vector<FlagValues> remedies;
  std::string launch_command;
  std::vector<std::string> warnings;
  std::vector<std::string> assumptions;
  Confidence confidence;
};

DiffusionEstimate estimate_diffusion(Workspace& workspace, const Settings& settings);

}  // namespace roofcast
