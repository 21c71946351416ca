#pragma once

#include <filesystem>
#include <memory>
#include <ostream>
#include <stdexcept>

namespace common {

/// A result could not be written. The message names the path and the cause.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a result goes. A file is written under a temporary name beside the target, which it
/// replaces only on `commit`, so an exception or a signal leaves the old file and nothing else.
/// Symbolic links are followed and permissions are kept. Standard output, devices and pipes cannot
/// be replaced, and are written directly.
class Output {
 public:
  /// An empty path or "-" means standard output. Throws OutputError if the target cannot be
  /// written, and hooke::BadInput if it is an input, so construct this before long work.
  explicit Output(const std::filesystem::path& path);
  Output(Output&& other) noexcept;
  Output& operator=(Output&& other) noexcept;
  ~Output();

  /// A stream in the classic locale. It turns bad at the first failed write, so a long run can
  /// test it and call `commit` early to learn the cause.
  std::ostream& stream();

  /// Puts the result in place. Throws OutputError if this or any earlier write failed.
  void commit();

 private:
  class Sink;
  std::unique_ptr<Sink> sink_;
};

/// Whether standard output goes to a terminal.
bool output_is_terminal();

}  // namespace common
