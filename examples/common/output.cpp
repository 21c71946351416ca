#include "common/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <streambuf>
#include <string>
#include <system_error>
#include <utility>

#include "common/inputs.hpp"
#include "common/signal_cleanup.hpp"

namespace common {
namespace {

namespace fs = std::filesystem;
using FileStatus = struct stat;

[[noreturn]] void throw_errno(int number = errno) {
  throw std::system_error(number, std::generic_category());
}

/// Follows links to their end, even if no file is there yet.
fs::path final_target(fs::path path) {
  for (int hops = 0; fs::is_symlink(path); ++hops) {
    if (hops == 40) throw_errno(ELOOP);
    path = path.parent_path() / fs::read_symlink(path);
  }
  return fs::absolute(path);
}

/// True of /dev/stdout, for one: replacing the file behind it would defeat the shell's `>>`.
bool is_standard_output(const FileStatus& file) {
  FileStatus out{};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

/// Takes over a descriptor. It is moved above the standard three, or else a program started with
/// one of those closed would print into this file.
std::FILE* adopt(int descriptor) {
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  std::FILE* file = moved < 0 ? nullptr : fdopen(moved, "w");
  const int cause = errno;
  close(descriptor);
  if (file != nullptr) return file;
  if (moved >= 0) close(moved);
  throw_errno(cause);
}

}  // namespace

/// Writes through C streams, which keep their order with std::cout and say why a write failed.
class Output::Sink : public std::streambuf {
 public:
  Sink() { stream_.imbue(std::locale::classic()); }
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  ~Sink() override {
    if (file_ != nullptr && file_ != stdout) std::fclose(file_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  void open(const fs::path& path) {
    if (path.empty() || path == "-") {
      file_ = stdout;
      return;
    }
    name_ = '\'' + path.string() + '\'';
    try {
      open_path(path);
    } catch (const std::system_error& error) {
      fail(error.code());
    }
  }

  std::ostream& stream() { return stream_; }

  void commit() {
    if (file_ != nullptr) {
      sync();
      if (std::ferror(file_) != 0 || stream_.fail()) keep_error(EIO);
      // Some file systems report a full disk only now. EINVAL means that this one cannot sync.
      if (!temporary_.empty() && fsync(fileno(file_)) != 0 && errno != EINVAL) keep_error(errno);
      std::FILE* const file = std::exchange(file_, nullptr);
      if (file != stdout && std::fclose(file) != 0) keep_error(errno);
    }
    if (!error_ && !temporary_.empty()) fs::rename(temporary_, target_, error_);
    if (error_) fail(error_);
    temporary_.clear();
    cleanup_.reset();
    replaced_.reset();
  }

 protected:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    if (file_ == nullptr || error_) return 0;
    const auto size = static_cast<std::size_t>(count);
    if (std::fwrite(text, 1, size, file_) == size) return count;
    keep_error(errno);
    return 0;
  }

  int_type overflow(int_type character) override {
    if (character == traits_type::eof()) return traits_type::not_eof(character);
    const char byte = traits_type::to_char_type(character);
    return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
  }

  int sync() override {
    if (file_ != nullptr && std::fflush(file_) != 0) keep_error(errno);
    return error_ ? -1 : 0;
  }

 private:
  void open_path(const fs::path& path) {
    FileStatus old{};
    if (stat(path.c_str(), &old) != 0) {
      if (errno != ENOENT) throw_errno();
      open_temporary(path, 0666);
    } else if (is_standard_output(old)) {
      file_ = stdout;
    } else if (S_ISREG(old.st_mode)) {
      replaced_.emplace(path);
      // A rename would replace even a read-only file.
      if (access(path.c_str(), W_OK) != 0) throw_errno();
      open_temporary(path, 0600);
      // Only root may give a file away, and some file systems have no permissions to keep.
      [[maybe_unused]] const int refused = fchown(fileno(file_), old.st_uid, old.st_gid);
      fchmod(fileno(file_), old.st_mode & 0777);
    } else {
      const int descriptor = ::open(path.c_str(), O_WRONLY | O_NOCTTY);
      if (descriptor < 0) throw_errno();
      file_ = adopt(descriptor);
    }
  }

  void open_temporary(const fs::path& path, mode_t mode) {
    static std::atomic<unsigned> serial = 0;
    target_ = final_target(path);
    while (file_ == nullptr) {
      fs::path candidate = target_.parent_path() / (".hooke-" + std::to_string(getpid()) + "-" +
                                                    std::to_string(serial++) + ".tmp");
      // Registered first, so that there is no moment at which a signal would leave it behind.
      cleanup_.emplace(candidate.string());
      const int descriptor = ::open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode);
      if (descriptor >= 0) {
        temporary_ = std::move(candidate);
        file_ = adopt(descriptor);
      } else if (errno != EEXIST) {
        throw_errno();
      }
    }
  }

  /// The first error is the cause; later ones follow from it.
  void keep_error(int number) {
    if (!error_) error_.assign(number != 0 ? number : EIO, std::generic_category());
  }

  [[noreturn]] void fail(std::error_code cause) const {
    throw OutputError("cannot write " + name_ + ": " + cause.message());
  }

  std::string name_ = "standard output";
  fs::path target_;
  fs::path temporary_;
  std::optional<RemoveOnSignal> cleanup_;
  std::optional<ReplacedFile> replaced_;
  std::FILE* file_ = nullptr;
  std::error_code error_;
  std::ostream stream_{this};
};

Output::Output(const fs::path& path) : sink_(std::make_unique<Sink>()) { sink_->open(path); }
Output::Output(Output&& other) noexcept = default;
Output& Output::operator=(Output&& other) noexcept = default;
Output::~Output() = default;

std::ostream& Output::stream() { return sink_->stream(); }

void Output::commit() { sink_->commit(); }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

}  // namespace common
