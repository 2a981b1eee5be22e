#include "simulator/serving/traffic.h"

#include <algorithm>
#include <cmath>

#include "simulator/support/text.h"

namespace roofcast {
namespace {

using Text = const std::string&;

constexpr int64_t kMostClients = 1'000'000;
constexpr int64_t kMostRequests = 10'000'000;
constexpr int64_t kMostPrefixTokens = 100'000'000;
constexpr double kLeastRate = 1e-3;
constexpr double kLeastBurstiness = 1e-2;
constexpr double kMostValue = 1e9;

constexpr int64_t kRequestsPerClient = 10;
constexpr double kUsualRunS = 60;
constexpr double kUsualRequests = 1000;
constexpr double kMostUsualRequests = 20'000;

bool is_infinite(Text text) { return contains({"inf", "infinity"}, lowercase(trim(text))); }

double parse_between(Text text, double least, double most) {
  const auto number = parse_real(text);
  if (!number || *number < least || *number > most)
    fail("'{}' is not a number from {:g} to {:g}", text, least, most);
  return *number;
}

double parse_ratio(Text text) {
  const auto number = parse_real(text);
  if (!number || *number < 0 || *number >= 1) fail("'{}' is not a number from 0 to just below 1", text);
  return *number;
}

// "99", "p99" or "99%"
double parse_percentile(Text text) {
  return parse_between(replace_all(replace_all(lowercase(text), "p", ""), "%", ""), 1, 100);
}

template <class Number>
std::string shown(const std::optional<Number>& number) {
  return number ? fmt::format("{}", *number) : "";
}

struct TrafficFlag {
  Flag flag;
  void (*apply)(Traffic&, Text);
  std::string (*show)(const Traffic&);
};

const std::vector<TrafficFlag>& table() {
  static const std::vector<TrafficFlag> flags{
      {{"max-concurrency", "N", "Clients, each with one request in flight", "Traffic"},
       [](Traffic& t, Text v) { t.max_concurrency = parse_count(v, 1, kMostClients); },
       [](const Traffic& t) { return shown(t.max_concurrency); }},
      {{"request-rate", "PER_S", "Requests a second (default inf: all at once)", "Traffic"},
       [](Traffic& t, Text v) {
         t.request_rate =
             is_infinite(v) ? std::nullopt : std::optional(parse_between(v, kLeastRate, kMostValue));
       },
       [](const Traffic& t) { return shown(t.request_rate); }},
      {{"burstiness", "SHAPE", "1 is Poisson (default); less is burstier, and inf is evenly spaced",
        "Traffic"},
       [](Traffic& t, Text v) {
         t.burstiness = is_infinite(v) ? kMostValue : parse_between(v, kLeastBurstiness, kMostValue);
       },
       [](const Traffic& t) { return fmt::format("{}", t.burstiness); }},
      {{"num-prompts", "N", "Requests in all (default 10 a client, or else at least 1,000)", "Traffic"},
       [](Traffic& t, Text v) { t.num_prompts = parse_count(v, 1, kMostRequests); },
       [](const Traffic& t) { return shown(t.num_prompts); }},
      {{"random-range-ratio", "RATIO", "Lengths vary evenly by this share either way (default 0)", "Traffic"},
       [](Traffic& t, Text v) { t.random_range_ratio = parse_ratio(v); },
       [](const Traffic& t) { return fmt::format("{}", t.random_range_ratio); }},
      {{"random-prefix-len", "N", "More tokens, the same at the start of every prompt", "Traffic"},
       [](Traffic& t, Text v) { t.random_prefix_len = parse_count(v, 0, kMostPrefixTokens); },
       [](const Traffic& t) { return std::to_string(t.random_prefix_len); }},
      {{"trace", "FILE", "Replay CSV or JSON Lines: arrival_s, input_len, output_len, images, videos",
        "Traffic"},
       [](Traffic& t, Text v) { t.trace = std::make_shared<const Trace>(load_trace(v)); },
       [](const Traffic& t) { return t.trace ? t.trace->path : ""; }},
      {{"seed", "N", "Of the arrivals and lengths (default 0)", "Traffic"},
       [](Traffic& t, Text v) { t.seed = parse_count(v, 0, UINT32_MAX); },
       [](const Traffic& t) { return std::to_string(t.seed); }},
      {{"max-ttft-ms", "MS", "The longest acceptable time to first token", "Targets"},
       [](Traffic& t, Text v) { t.targets.max_ttft_ms = parse_positive(v, kMostValue); },
       [](const Traffic& t) { return shown(t.targets.max_ttft_ms); }},
      {{"max-tpot-ms", "MS", "The longest acceptable time per output token", "Targets"},
       [](Traffic& t, Text v) { t.targets.max_tpot_ms = parse_positive(v, kMostValue); },
       [](const Traffic& t) { return shown(t.targets.max_tpot_ms); }},
      {{"percentile", "P", "The percentile that must meet the targets (default 99)", "Targets"},
       [](Traffic& t, Text v) { t.targets.percentile = parse_percentile(v); },
       [](const Traffic& t) { return fmt::format("{}", t.targets.percentile); }},
  };
  return flags;
}

}  // namespace

int64_t Traffic::requests() const {
  if (trace) return std::min<int64_t>(num_prompts.value_or(INT64_MAX), trace->requests.size());
  if (num_prompts) return *num_prompts;
  if (max_concurrency && !request_rate) return kRequestsPerClient * *max_concurrency;
  return std::llround(std::clamp(request_rate.value_or(0) * kUsualRunS, kUsualRequests, kMostUsualRequests));
}

double Traffic::offered_rate() const { return request_rate.value_or(trace ? trace->rate() : 0); }

const std::vector<Flag>& traffic_flags() {
  static const std::vector<Flag> flags = [] {
    std::vector<Flag> all;
    for (const TrafficFlag& entry : table()) all.push_back(entry.flag);
    return all;
  }();
  return flags;
}

bool apply_traffic_flag(Traffic& traffic, std::string_view name, Text value) {
  const Flag* flag = find_flag(traffic_flags(), name);
  if (flag == nullptr) return false;
  located(Location::of("--" + flag->name),
          [&] { table()[flag - traffic_flags().data()].apply(traffic, value); });
  return true;
}

Traffic parse_traffic(const FlagValues& flags) {
  Traffic traffic;
  for (const auto& [name, value] : flags) apply_traffic_flag(traffic, name, value);
  if (!traffic.trace) return traffic;
  for (const auto& [name, value] : flags) {
    if (contains({"input-len", "output-len", "image", "video", "random-range-ratio", "burstiness"}, name))
      fail("--{} does not apply: the trace gives each request's arrival, lengths and media; leave it out",
           name);
  }
  if (traffic.request_rate && traffic.trace->rate() == 0)
    fail("--request-rate cannot pace a trace whose requests all arrive at once; leave it out");
  return traffic;
}

FlagValues traffic_flag_values(const Traffic& traffic) {
  FlagValues values;
  for (const TrafficFlag& entry : table()) {
    if (entry.show(traffic) != entry.show({})) values.emplace_back(entry.flag.name, entry.show(traffic));
  }
  return values;
}

}  // namespace roofcast
