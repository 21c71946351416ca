#include "common/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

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
  return "days";
}

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fprintf(stderr, "\r%s", erase_to_end);
}

void ProgressBar::update(double fraction) {
  if (!on_terminal_) return;
  const auto now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + redraw_interval;

  constexpr std::size_t cells = 24;
  const double done = fraction > 0 ? std::min(fraction, 1.0) : 0.0;
  const auto filled = static_cast<std::size_t>(done * cells);
  std::string line = label_ + " [" + std::string(filled, '#') + std::string(cells - filled, '-') +
                     "] " + std::to_string(static_cast<int>(100 * done)) + "%";

  // An estimate from the first instants would be noise.
  const double elapsed = std::chrono::duration<double>(now - start_).count();
  if (done > 0 && elapsed > 0.25) {
    line += ", " + rough_duration(elapsed * (1 - done) / done) + " left";
  }

  // A line that wrapped could not be overwritten.
  line.resize(std::min(line.size(), terminal_columns() - 1));
  std::fprintf(stderr, "\r%s%s", line.c_str(), erase_to_end);
  drawn_ = true;
}

}  // namespace common
