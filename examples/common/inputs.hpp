#pragma once

#include <filesystem>

/// \file
/// No output may replace a file that the program has read. Files are compared by identity, so
/// links and other spellings of a path count, and the order of reading and opening does not matter.

namespace common {

/// Every reader calls this for each file that it opens. Throws hooke::BadInput if an output that
/// is already open would replace the file.
void note_input(const std::filesystem::path& path);

/// Held by whatever is going to replace the file at a path, as `Output` is.
class ReplacedFile {
 public:
  /// Throws hooke::BadInput if the file has been noted as an input.
  explicit ReplacedFile(std::filesystem::path path);
  ReplacedFile(const ReplacedFile&) = delete;
  ReplacedFile& operator=(const ReplacedFile&) = delete;
  ~ReplacedFile();

 private:
  std::filesystem::path path_;
};

}  // namespace common
