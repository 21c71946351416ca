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

/// Something that the user should know about an answer that stands.
struct Warning {
  std::string code;     ///< A stable name for programs to test.
  std::string message;  ///< A sentence for people.
};

/// Is told the finished fraction of a long job, on the caller's thread, and returns true.
///
/// To cancel, throw `Cancelled`: every job stops its threads, and lets that reach its caller.
/// Returning false throws it for you, except in `run_ensemble` and `sweep`, which then return
/// false, and in `find_resonance`, which then sets `cancelled` in its result.
using Progress = std::function<bool(double fraction)>;

namespace detail {

/// \throws Cancelled
inline void report_progress(const Progress& progress, double fraction) {
  if (progress && !progress(std::clamp(fraction, 0.0, 1.0))) throw Cancelled();
}

HOOKE_NOINLINE inline void append(std::string& text, std::string_view words) { text += words; }

template <std::integral Whole>
void append(std::string& text, Whole number) {
  text += std::to_string(number);
}

HOOKE_NOINLINE inline void append(std::string& text, double number) {
  std::array<char, 32> digits{};
  char* const first = digits.data();
  text.append(first, std::to_chars(first, first + 32, number, std::chars_format::general, 6).ptr);
}

/// Joins words and numbers into a message, whatever the locale.
template <class... Parts>
HOOKE_NOINLINE std::string text(const Parts&... parts) {
  std::string joined;
  (append(joined, parts), ...);
  return joined;
}

}  // namespace detail
}  // namespace hooke
