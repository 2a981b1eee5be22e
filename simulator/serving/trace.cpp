#include "simulator/serving/trace.h"

#include <algorithm>
#include <map>

#include "simulator/support/csv.h"
#include "simulator/support/document.h"
#include "simulator/support/files.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

constexpr int64_t kMostTokens = 100'000'000;
constexpr size_t kMostItems = 1000;
constexpr size_t kMostTraceRows = 1'000'000;
constexpr size_t kMostMediaLists = 50'000;
constexpr size_t kMostListedItems = 250'000;
constexpr double kLongestSpanS = 1e8;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

using Names = std::vector<std::string>;

// Our name first, then those that other tools give the same column.
const Names kArrival{"arrival_s", "arrival_time_s", "arrival_time", "arrival", "arrived_at", "timestamp"};
const Names kArrivalMs{"arrival_ms", "arrival_time_ms", "timestamp_ms"};
const Names kInput{"input_len",  "input_length",  "input_tokens",
                   "prompt_len", "prompt_tokens", "num_prefill_tokens"};
const Names kOutput{"output_len", "output_length", "output_tokens", "completion_tokens", "num_decode_tokens"};
const Names kImages{"images", "image", "image_sizes", "image_size"};
const Names kVideos{"videos", "video"};

Names all_names() {
  Names all;
  for (const Names* names : {&kArrival, &kArrivalMs, &kInput, &kOutput, &kImages, &kVideos})
    all.insert(all.end(), names->begin(), names->end());
  return all;
}

// A near miss of a known name would otherwise drop every image without a word.
void refuse_misspelt_media(const std::string& name, const Location& where) {
  const std::string key = replace_all(replace_all(lowercase(trim(name)), " ", "_"), "-", "_");
  if ((key.starts_with("im") || key.starts_with("vid")) && !contains(kImages, key) && !contains(kVideos, key))
    fail_at(where, "{}", unknown_name("column", name, {kImages[0], kVideos[0]}));
}

// "640x480;1280x720", with semicolons, commas, bars or spaces between the sizes.
void add_sizes(std::vector<Media>& media, std::string text, Media (*parse)(std::string_view)) {
  text = replace_all(replace_all(lowercase(text), " x ", "x"), " \xC3\x97 ", "x");
  std::ranges::replace_if(
      text, [](char letter) { return letter == ';' || letter == ',' || letter == '|'; }, ' ');
  for (const std::string& size : split(text, ' ')) {
    if (!size.empty()) media.push_back(parse(size));
  }
}

class TraceBuilder {
 public:
  explicit TraceBuilder(const std::string& path) : trace_{path} {}

  // Errors have no place yet.
  void add(double arrival_s, int64_t input_len, int64_t output_len, const std::string& images,
           const std::string& videos, int line) {
    if (std::max(input_len, output_len) > kMostTokens)
      fail("a length is past the limit of {} tokens", format_count(kMostTokens));
    const auto [known, is_new] = indexes_.try_emplace({images, videos}, trace_.media.size());
    if (is_new) {
      std::vector<Media>& items = trace_.media.emplace_back(Trace::MediaList{.line = line}).items;
      add_sizes(items, images, parse_image);
      add_sizes(items, videos, parse_video);
      if (items.size() > kMostItems) fail("a request may hold at most {} images and videos", kMostItems);
      if (trace_.media.size() > kMostMediaLists || (listed_items_ += items.size()) > kMostListedItems)
        fail("a trace may hold {} different lists of media, with {} items in all; round the sizes",
             format_count(kMostMediaLists), format_count(kMostListedItems));
    }
    if (input_len < (trace_.media[known->second].items.empty() ? 1 : 0))
      fail("input_len is {}, but a request needs a prompt", input_len);
    trace_.requests.push_back({arrival_s, input_len, output_len, known->second});
  }

  Trace finish() {
    const Location file = Location::of(trace_.path);
    if (trace_.requests.empty()) fail_at(file, "the trace has no requests; add a row for each");
    std::ranges::stable_sort(trace_.requests, {}, &Trace::Request::arrival_s);
    const double first_s = trace_.requests[0].arrival_s;
    for (Trace::Request& request : trace_.requests) request.arrival_s -= first_s;
    if (trace_.requests.back().arrival_s > kLongestSpanS)
      fail_at(file, "the trace spans more than three years; name the column arrival_ms if it is in ms");
    return std::move(trace_);
  }

 private:
  Trace trace_;
  size_t listed_items_ = 0;
  std::map<std::pair<std::string, std::string>, size_t> indexes_;
};

void read_csv(const std::string& path, TraceBuilder& builder) {
  const CsvTable table = load_csv(path, all_names(), kMostTraceRows);
  for (const std::string& name : table.header()) refuse_misspelt_media(name, table.header_location());
  const auto find = [&](const Names& names) -> std::optional<size_t> {
    for (const std::string& name : names) {
      if (const auto column = table.find_column(name)) return column;
    }
    return std::nullopt;
  };
  const auto require = [&](const Names& names) {
    const auto column = find(names);
    return column ? *column : table.column(names[0]);
  };
  const bool in_ms = find(kArrivalMs).has_value();
  const size_t arrival = require(in_ms ? kArrivalMs : kArrival);
  const size_t input = require(kInput);
  const size_t output = require(kOutput);
  const auto images = find(kImages);
  const auto videos = find(kVideos);
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto text = [&](std::optional<size_t> column) {
      return column ? std::string(table.cell(row, *column).text()) : "";
    };
    located(table.where(row), [&] {
      builder.add(table.cell(row, arrival).non_negative_real() / (in_ms ? 1000 : 1),
                  table.cell(row, input).non_negative_integer(), table.cell(row, output).positive_integer(),
                  text(images), text(videos), table.where(row).line);
    });
  }
}

void read_json_line(std::string_view text, int line, TraceBuilder& builder) {
  const Document row = parse_json(text, "request");
  for (const auto& entry : row.entries()) refuse_misspelt_media(entry.key, {});
  const auto find = [&](const Names& names) -> const Document& {
    const auto name = std::ranges::find_if(names, [&](const std::string& key) { return row.find(key); });
    return row[name == names.end() ? names[0] : *name];
  };
  const auto require = [&](const Names& names) -> const Document& {
    return find(names).is_null() ? row.at(names[0]) : find(names);
  };
  const bool in_ms = !find(kArrivalMs).is_null();
  builder.add(require(in_ms ? kArrivalMs : kArrival).non_negative_real() / (in_ms ? 1000 : 1),
              require(kInput).integer(), require(kOutput).positive_integer(),
              join(find(kImages).texts(), ";"), join(find(kVideos).texts(), ";"), line);
}

void read_json_lines(const std::string& path, TraceBuilder& builder) {
  const std::string file = read_file(path, kMostCsvBytes);
  std::string_view rest = file;
  if (rest.starts_with(kByteOrderMark)) rest.remove_prefix(kByteOrderMark.size());
  for (int line = 1; !rest.empty(); ++line) {
    const size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
    const std::string_view text = trim(rest.substr(0, end));
    rest.remove_prefix(end);
    if (text.empty()) continue;
    try {
      if (text.size() > kMostCsvCellBytes)
        fail("a line is longer than the limit of {}; write one request a line",
             format_bytes(kMostCsvCellBytes));
      read_json_line(text, line, builder);
    } catch (const InputError& error) {
      // The parser saw one line, so its own place is replaced.
      std::string_view message = error.what();
      if (message.starts_with("request:")) message.remove_prefix(message.find(' ') + 1);
      fail_at(Location::of(path, line), "{}", message);
    }
  }
}

}  // namespace

double Trace::rate() const {
  const double span_s = requests.back().arrival_s;
  return span_s > 0 ? (requests.size() - 1) / span_s : 0;
}

Trace load_trace(const std::string& path) {
  TraceBuilder builder(path);
  if (contains({"jsonl", "ndjson", "json"}, lowercase(split(path, '.').back()))) {
    read_json_lines(path, builder);
  } else {
    read_csv(path, builder);
  }
  return builder.finish();
}

}  // namespace roofcast
