#include "simulator/support/files.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstring>
#include <filesystem>
#include <utility>

#include "simulator/support/error.h"
#include "simulator/support/text.h"

namespace roofcast {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished_file = nullptr;

}  // namespace

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored) && !is_folder(path);
}

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

std::string path_beside(const std::string& file, const std::string& name) {
  return fs::path(file).parent_path() / name;
}

std::string read_file(const std::string& path, int64_t limit_bytes) {
  const auto refuse_size = [&] {
    fail_at(Location::of(path), "is larger than the limit of {} for such a file", format_bytes(limit_bytes));
  };
  std::error_code no_size;  // A pipe has none, so the loop checks again.
  const auto size = fs::file_size(path, no_size);
  if (!no_size && size > limit_bytes) refuse_size();
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string bytes;
  bytes.reserve(no_size ? 0 : size);
  std::array<char, 1 << 16> block;
  while (file) {
    const size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (count == 0) break;
    if (bytes.append(block.data(), count).size() > limit_bytes) refuse_size();
  }
  if (!file || std::ferror(file.get()) != 0) {
    fail_at(Location::of(path), "cannot be read ({}); check the path", std::strerror(errno));
  }
  return bytes;
}

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  const fs::file_status existing = fs::status(path_, ignored);
  if (!fs::exists(existing) || fs::is_regular_file(existing)) {
    target_ = fs::exists(existing) ? fs::canonical(path_).string() : path_;  // A link stays a link.
    temporary_ = fmt::format("{}.{}.tmp", target_, getpid());
  }
  file_ = std::fopen(temporary_.empty() ? path_.c_str() : temporary_.c_str(), "wb");
  if (file_ == nullptr) fail_to_write();
  if (temporary_.empty()) return;
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), ignored);
  unfinished_file = temporary_.c_str();
}

AtomicFile::~AtomicFile() {
  unfinished_file = nullptr;
  if (file_ != nullptr) std::fclose(file_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail_to_write();
}

void AtomicFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail_to_write();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write();
}

void AtomicFile::fail_to_write() const {
  fail_at(Location::of(path_), "cannot be written ({}); choose another path or free some space",
          std::strerror(errno));
}

void write_file(const std::string& path, std::string_view text) {
  AtomicFile file(path);
  file.write(text);
  file.commit();
}

void discard_unfinished_file() {
  if (const char* path = unfinished_file) unlink(path);
}

}  // namespace roofcast
