#pragma once

#include <unistd.h>

#include <array>
#include <cstdio>
#include <string>

namespace support {

/// Points a standard stream's descriptor at another descriptor for the length of a scope.
class Redirect {
 public:
  Redirect(int stream, int target) : stream_(stream), saved_(dup(stream)) {
    std::fflush(nullptr);
    dup2(target, stream_);
  }
  Redirect(const Redirect&) = delete;
  Redirect& operator=(const Redirect&) = delete;
  ~Redirect() {
    std::fflush(nullptr);
    dup2(saved_, stream_);
    close(saved_);
  }

 private:
  int stream_;
  int saved_;
};

/// Reads a descriptor to its end, and closes it.
inline std::string drain(int descriptor) {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(descriptor, block.data(), block.size())) > 0;) {
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  close(descriptor);
  return text;
}

}  // namespace support
