#pragma once

#include <cstddef>
#include <string>

namespace common {

/// While this lives, a signal that ends the program (Ctrl-C, a kill, a hang-up, a closed pipe)
/// first removes the file at `path`. The program still dies of that signal. Signals that it
/// ignores or handles itself are left alone.
class RemoveOnSignal {
 public:
  /// Throws std::system_error if the path is too long or 64 are already registered.
  explicit RemoveOnSignal(const std::string& path);
  RemoveOnSignal(const RemoveOnSignal&) = delete;
  RemoveOnSignal& operator=(const RemoveOnSignal&) = delete;
  ~RemoveOnSignal();

 private:
  std::size_t slot_ = 0;
};

}  // namespace common
