#include "common/partial_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "common/output.hpp"

namespace common {
namespace {

namespace fs = std::filesystem;

/// Hands `write` the first `bytes` of a file, piece by piece.
template <class Write>
void copy_start(const fs::path& source, std::uintmax_t bytes, const Write& write) {
  std::ifstream in(source, std::ios::binary);
  std::array<char, 65536> piece{};
  while (bytes > 0) {
    const auto size = static_cast<std::size_t>(std::min<std::uintmax_t>(bytes, piece.size()));
    if (!in.read(piece.data(), static_cast<std::streamsize>(size)))
      throw OutputError("cannot read '" + source.string() + "'");
    write(std::string_view(piece.data(), size));
    bytes -= size;
  }
}

}  // namespace

bool PartialFile::suits(const fs::path& target) {
  std::error_code ignored;
  return !target.empty() && target != "-" && !is_other(status(target, ignored)) &&
         !equivalent(target, "/dev/stdout", ignored);
}

fs::path PartialFile::path_for(fs::path target) { return target += ".partial"; }

PartialFile::PartialFile(const fs::path& target) : target_(target), path_(path_for(target)) {
  // The rows of a private file stay private.
  std::error_code ignored;
  const auto mode = (static_cast<mode_t>(status(target, ignored).permissions()) & 0666) | 0600;
  const int opened = open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_NOCTTY, mode);
  if (opened < 0) fail();
  // Above the standard three, in case the program was started with one of them closed.
  descriptor_ = fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(opened);
  if (descriptor_ < 0) fail();
  // Some cluster file systems have no locks, and are used without.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw OutputError("cannot write '" + path_.string() + "': another process is writing it");
  }
}

PartialFile::~PartialFile() { close(descriptor_); }

void PartialFile::start_from(const fs::path& source, std::uintmax_t bytes) {
  const bool same = source == path_;
  if (ftruncate(descriptor_, static_cast<off_t>(same ? bytes : 0)) != 0) fail();
  if (!same) copy_start(source, bytes, [&](std::string_view piece) { append(piece); });
}

void PartialFile::append(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor_, text.data(), text.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void PartialFile::commit() {
  const off_t size = lseek(descriptor_, 0, SEEK_END);
  if (size < 0) fail();
  Output whole(target_);
  copy_start(path_, static_cast<std::uintmax_t>(size),
             [&](std::string_view piece) { whole.stream() << piece; });
  whole.commit();
  if (unlink(path_.c_str()) != 0) fail();
}

void PartialFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw OutputError("cannot write '" + path_.string() + "': " + cause);
}

}  // namespace common
