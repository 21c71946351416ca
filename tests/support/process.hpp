#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "support/scratch_directory.hpp"

namespace support {

struct Finished {
  int code = 0;  ///< −1 if a signal ended it
  std::string out;
  std::string err;
  long peak_memory = 0;  ///< In the system's unit; at least what this process held at the launch
};

/// Runs a program in `directory`, to its end.
inline Finished run_process(std::vector<std::string> words, const ScratchDirectory& directory) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const ScratchDirectory streams;
  const std::string out = streams / "out", err = streams / "err", home = directory / "";
  const pid_t child = fork();
  if (child == 0) {
    dup2(creat(out.c_str(), 0600), STDOUT_FILENO);
    dup2(creat(err.c_str(), 0600), STDERR_FILENO);
    if (chdir(home.c_str()) == 0) execv(argv[0], argv.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child)
    throw std::system_error(errno, std::generic_category());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err"),
          usage.ru_maxrss};
}

}  // namespace support
