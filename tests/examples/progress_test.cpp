#include "common/progress.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <thread>

#include "support/catch.hpp"
#include "support/redirect.hpp"

namespace {

/// What `work` writes to standard error when that is a terminal.
template <class Work>
std::string shown_on_terminal(Work work) {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY);
  REQUIRE(screen >= 0);
  REQUIRE(grantpt(screen) == 0);
  REQUIRE(unlockpt(screen) == 0);
  const int terminal = open(ptsname(screen), O_WRONLY | O_NOCTTY);
  REQUIRE(terminal >= 0);
  {
    const support::Redirect redirect(STDERR_FILENO, terminal);
    work();
  }
  close(terminal);
  return support::drain(screen);
}

}  // namespace

TEST_CASE("A progress bar writes nothing to a pipe", "[progress]") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  {
    const support::Redirect redirect(STDERR_FILENO, ends[1]);
    common::ProgressBar("Scanning").update(0.5);
  }
  close(ends[1]);
  CHECK(support::drain(ends[0]).empty());
}

TEST_CASE("A progress bar shows the time left and then clears its line", "[progress]") {
  const std::string shown = shown_on_terminal([] {
    common::ProgressBar bar("Scanning");
    bar.update(0.1);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    bar.update(0.5);
  });
  CHECK_THAT(shown, ContainsSubstring("Scanning [############------------] 50%"));
  CHECK_THAT(shown, ContainsSubstring(" s left"));
  CHECK(shown.ends_with("\r\x1b[K"));
}

TEST_CASE("A progress bar skips updates that come too fast", "[progress]") {
  const std::string shown = shown_on_terminal([] {
    common::ProgressBar bar("Scanning");
    for (int i = 0; i < 50; ++i) bar.update(i / 50.0);
  });
  CHECK(std::ranges::count(shown, '%') >= 1);
  CHECK(std::ranges::count(shown, '%') < 10);
}

TEST_CASE("A progress bar stays between 0 and 100 percent", "[progress]") {
  const auto shown = [](double fraction) {
    return shown_on_terminal([=] { common::ProgressBar("Scanning").update(fraction); });
  };
  CHECK_THAT(shown(-1), ContainsSubstring("] 0%"));
  CHECK_THAT(shown(std::nan("")), ContainsSubstring("] 0%"));
  CHECK_THAT(shown(7), ContainsSubstring("] 100%"));
}

TEST_CASE("The time left is right to a factor of three, however the progress comes", "[progress]") {
  // Each gives the share that is done after so much of 1000 s.
  const std::vector<std::function<double(double)>> ways{
      [](double t) { return t / 1000; },
      [](double t) { return std::max(0.0, t - 800) / 200; },  // after trial runs
      [](double t) { return t < 50 ? 0 : (16 * std::floor(t / 50) - 15) / 320; },  // in batches
      [](double t) { return std::min(t, 2.0) / 20 + t / 1112; }};  // quickly at first
  const auto& done = ways.at(GENERATE(0U, 1U, 2U, 3U));
  common::TimeLeft left;
  int forecasts = 0;
  double before = 0;
  for (int tick = 1; tick < 10'000; ++tick) {
    const double t = tick / 10.0;
    if (done(t) == before) continue;
    before = done(t);
    const std::optional<double> found = left.after(t, before);
    if (!found || t < 10) continue;
    ++forecasts;
    CAPTURE(t, *found);
    REQUIRE((t + *found > 1000 / 3.0 && t + *found < 3000));
  }
  CHECK(forecasts > 10);
}
