#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

#include "tools/cli/cli.h"

namespace roofcast {

void Console::log(const std::string& message) const {
  progress("");
  spdlog::logger logger("roofcast", std::make_shared<spdlog::sinks::ostream_sink_st>(err, true));
  logger.set_pattern("%n: %v");
  logger.log(spdlog::level::info, spdlog::string_view_t(message));
}

void Console::progress(const std::string& message) const {
  if (shows_progress) err << "\r\033[K" << message << std::flush;
}

}  // namespace roofcast
