#include "common/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <utility>

#include "common/text.hpp"

namespace common {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};
constexpr const char* erase_to_end = "\x1b[K";

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string rough_duration(double seconds) {
  const auto whole = [](double value) { return std::to_string(std::lround(std::ceil(value))); };
  if (seconds < 100) return whole(seconds) + " s";
  if (seconds < 100 * 60) return whole(seconds / 60) + " min";
  if (seconds < 100 * 3600) return whole(seconds / 3600) + " h";
  if (seconds < 700 * 86400) return whole(seconds / 86400) + " days";
  return text(std::ceil(seconds / (365.25 * 86400)), " years");
}

}  // namespace

void note_time(std::string_view label, std::string_view bound, double seconds,
               std::string_view cause) {
  if (isatty(STDERR_FILENO) == 1) std::cerr << '\r' << erase_to_end;
  std::cerr << text("note: ", label, " may take ", bound, " ", rough_duration(seconds),
                    cause.empty() ? "" : ": ", cause, "\n");
}

void announce_long_work(std::string_view label, double seconds, std::string_view cause) {
  static double said = 0;
  const bool is_news = said == 0 ? seconds > 60 : seconds > 2 * said || seconds < said / 2;
  if (!is_news) return;
  note_time(label, "about", seconds,
            std::exchange(said, seconds) == 0 ? cause : "its pace has changed");
}

std::optional<double> TimeLeft::after(double elapsed, double done) {
  if (!(done > 0)) return std::nullopt;
  const Mark now{elapsed, done};
  if (older_.done == 0 || done < newer_.done) older_ = newer_ = now;
  if (elapsed >= 2 * newer_.elapsed && done > newer_.done) older_ = std::exchange(newer_, now);
  // Results may come in bursts, whose own pace says nothing.
  const double span = elapsed - older_.elapsed;
  if (span < std::max(0.25, std::min(older_.elapsed / 2, 30.0)) || done <= older_.done)
    return std::nullopt;
  return (1 - done) * span / (done - older_.done);
}

ProgressBar::ProgressBar(std::string label, std::string cause, bool visible)
    : label_(std::move(label)),
      cause_(std::move(cause)),
      on_terminal_(visible && isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fprintf(stderr, "\r%s", erase_to_end);
}

void ProgressBar::update(double fraction) {
  const auto now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;

  const double done = fraction > 0 ? std::min(fraction, 1.0) : 0.0;
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  const std::optional<double> left = time_left_.after(elapsed, done);
  // An estimate from the first instants would be noise.
  if (left && done < 1 && elapsed > 2) announce_long_work(label_, elapsed + *left, cause_);
  if (!on_terminal_) return;

  constexpr std::size_t cells = 24;
  const auto filled = static_cast<std::size_t>(done * cells);
  std::string line = label_ + " [" + std::string(filled, '#') + std::string(cells - filled, '-') +
                     "] " + std::to_string(static_cast<int>(100 * done)) + "%";
  if (done == 1) {
    line += ", finishing after " + rough_duration(elapsed);
  } else if (left) {
    line += ", " + rough_duration(*left) + " left";
  }

  // A line that wrapped could not be overwritten.
  line.resize(std::min(line.size(), terminal_columns() - 1));
  std::fprintf(stderr, "\r%s%s", line.c_str(), erase_to_end);
  drawn_ = true;
}

}  // namespace common
