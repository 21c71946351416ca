#pragma once

/// \file
/// The two ways in which a call can fail: its input is bad, or good input has no answer.

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <functional>
#include <hooke/core/detail/compiler.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace hooke {

/// The base of everything that the library throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A value is not allowed. The message names the key, the value and what is allowed.
class BadInput : public Error {
 public:
  BadInput(std::string_view key, const std::string& message) : Error(message), key_(key) {}

  /// The parameter at fault.
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  std::string key_;
};

/// The input is valid but has no answer. The message says why, and what to change.
class NoAnswer : public Error {
 public:
  using Error::Error;
};

/// The caller gave up on a long job. Throw it from a `Progress` callback to cancel any job.
class Cancelled : public NoAnswer {
 public:
  Cancelled() : NoAnswer("the work was cancelled") {}
};

/// How a solver ended.
enum class Status : unsigned char {
  converged,       ///< The answer meets the tolerance.
  no_bracket,      ///< The function has the same sign at both ends.
  no_convergence,  ///< The iterations ran out, or stopped making progress.
  not_definite,    ///< A matrix that must be positive definite is not.
  not_finite,      ///< The function or a matrix gave a NaN or an infinity.
};

/// Something that the user should know about an answer that stands.
struct Warning {
  std::string code;     ///< A stable name for programs to test.
  std::string message;  ///< A sentence for people.
};

/// Is told the finished fraction of a long job, on the caller's thread, and returns true to go on.
/// If it returns false or throws `Cancelled`, the job stops its threads and throws `Cancelled`.
using Progress = std::function<bool(double fraction)>;

namespace detail {

/// \throws Cancelled
inline void report_progress(const Progress& progress, double fraction) {
  if (progress && !progress(std::clamp(fraction, 0.0, 1.0))) throw Cancelled();
}

/// Some words or a number, of a message.
struct Phrase {
  std::string_view words{};
  double number = 0;
  int digits = 0;  ///< Of the number; 0 if there are words instead

  Phrase(const char* given) : words(given) {}
  Phrase(std::string_view given) : words(given) {}
  Phrase(const std::string& given) : words(given) {}
  Phrase(double given, int count = 6) : number(given), digits(count) {}
  Phrase(std::integral auto whole) : Phrase(static_cast<double>(whole), 20) {}
};

HOOKE_NOINLINE inline std::string joined(std::initializer_list<Phrase> phrases) {
  std::string all;
  for (const auto& [words, number, digits] : phrases) {
    std::array<char, 32> room{};
    char* const first = room.data();
    all += digits == 0 ? words
                       : std::string_view(first, std::to_chars(first, first + room.size(), number,
                                                               std::chars_format::general, digits)
                                                     .ptr);
  }
  return all;
}

/// Joins words and numbers into a message, whatever the locale.
template <class... Parts>
std::string text(const Parts&... parts) {
  return joined({Phrase(parts)...});
}

}  // namespace detail
}  // namespace hooke
