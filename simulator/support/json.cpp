#include <algorithm>
#include <nlohmann/json.hpp>

#include "simulator/support/document.h"
#include "simulator/support/files.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

using Json = nlohmann::json;

// Builds a Document as the parser goes, so that a limit stops it early.
class Reader : public Json::json_sax_t {
 public:
  Reader(std::string_view text, const std::string& file) : text_(text), file_(Location::of(file)) {}

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(int64_t value) override { return add(value); }
  bool number_unsigned(uint64_t value) override {
    return value > INT64_MAX ? add(static_cast<double>(value)) : add(value);
  }
  bool number_float(double value, const std::string& /*spelling*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open(Document::map()); }
  bool start_array(size_t /*size*/) override { return open(Document::list()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    if (open_.back().value.entries().size() >= kMostKeys) {
      fail_at(file_, "an object has more than the limit of {} keys", format_count(kMostKeys));
    }
    open_.back().key = std::move(name);
    return true;
  }
  bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view before = text_.substr(0, position);
    const std::string_view cause = error.what();
    const size_t dash = cause.find(" - ");
    fail_at({file_.file, 1 + static_cast<int>(std::ranges::count(before, '\n'))},
            "not valid JSON ({}); correct it and save it as UTF-8",
            cause.substr(dash == std::string_view::npos ? 0 : dash + 3, 120));
  }

  Document result;

 private:
  static constexpr int kMostKeys = 10'000;
  struct Open {
    Document value;
    std::string key;
  };

  bool open(Document value) {
    if (open_.size() >= kDeepestDocument)
      fail_at(file_, "nests deeper than the limit of {} levels", kDeepestDocument);
    open_.push_back({std::move(value), open_.empty() ? "" : open_.back().key});
    return true;
  }
  bool close() {
    Document value = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(value));
  }
  bool add(Document value) {
    if (++values_ > kMostDocumentValues) {
      fail_at(file_, "holds more than the limit of {} values", format_count(kMostDocumentValues));
    }
    value.place(file_, open_.empty() ? "" : open_.back().key.substr(0, 80));
    if (open_.empty()) {
      result = std::move(value);
    } else if (open_.back().value.is_map()) {
      open_.back().value.set(open_.back().key, std::move(value));
    } else {
      open_.back().value.push(std::move(value));
    }
    return true;
  }

  std::string_view text_;
  Location file_;
  std::vector<Open> open_;
  int values_ = 0;
};

nlohmann::ordered_json convert(const Document& document) {
  using Out = nlohmann::ordered_json;
  switch (document.kind()) {
    case Document::Kind::null: return nullptr;
    case Document::Kind::boolean: return document.boolean();
    case Document::Kind::integer: return document.integer();
    case Document::Kind::real: return document.real();
    case Document::Kind::text: return document.text();
    case Document::Kind::list: {
      Out array = Out::array();
      for (const Document& item : document.items()) array.push_back(convert(item));
      return array;
    }
    case Document::Kind::map: break;
  }
  Out object = Out::object();
  for (const auto& [key, value] : document.entries()) object[key] = convert(value);
  return object;
}

}  // namespace

Document parse_json(std::string_view text, const std::string& file) {
  Reader reader(text, file);
  Json::sax_parse(text, &reader);
  return std::move(reader.result);
}

Document load_json(const std::string& path) { return parse_json(read_file(path, kMostJsonBytes), path); }

std::string to_json(const Document& document, int indent) {
  return convert(document).dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace roofcast
