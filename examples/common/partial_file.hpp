#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "common/inputs.hpp"

namespace common {

/// FILE.partial: a result that grows beside its target, and outlives a killed program.
/// Every failure is an OutputError.
class PartialFile {
 public:
  /// Whether `target` is a file that can be replaced, unlike standard output, a device or a pipe.
  static bool suits(const std::filesystem::path& target);
  static std::filesystem::path path_for(std::filesystem::path target);

  /// Opens or makes the file, leaving what it holds, and locks it against other processes.
  explicit PartialFile(const std::filesystem::path& target);
  PartialFile(const PartialFile&) = delete;
  PartialFile& operator=(const PartialFile&) = delete;
  ~PartialFile();

  /// Makes the contents the first `bytes` of `source`, which may be this file.
  void start_from(const std::filesystem::path& source, std::uintmax_t bytes);

  /// Unbuffered, so that a kill loses nothing.
  void append(std::string_view text);

  /// Replaces the target as `Output` does, and removes this file.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path target_;
  std::filesystem::path path_;
  ReplacedFile replaced_{path_};
  int descriptor_ = -1;
};

}  // namespace common
