#pragma once

#include <string>
#include <vector>

#include "simulator/workload/media.h"

namespace roofcast {

// Recorded requests. See docs/simulate.md.
struct Trace {
  struct Request {
    double arrival_s = 0;   // From the first.
    int64_t input_len = 0;  // Text tokens only.
    int64_t output_len = 0;
    size_t media = 0;  // An index into `Trace::media`.
  };
  // A list of images and videos that some request holds.
  struct MediaList {
    std::vector<Media> items;
    int line = 0;  // Its first use.
  };

  std::string path;
  std::vector<Request> requests;  // In order of arrival; never empty.
  std::vector<MediaList> media;

  // Requests a second; 0 if all arrive at once.
  double rate() const;
};

// JSON Lines if the path ends in .jsonl, .ndjson or .json; otherwise CSV.
Trace load_trace(const std::string& path);

}  // namespace roofcast
