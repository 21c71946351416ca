// A Slinky is let go. Its bottom hangs in the air until the turns above have fallen onto it.

#include "slinky.hpp"

#include <cstdio>

int main() {
  using namespace hooke::assembly;
  const Model model(slinky());
  const Handle<CoilSpring> coil{0};
  const WatchedRun fall = watch_coils(
      model, model.start(), {.duration = 0.3, .rate = 40}, [&](double t, const auto& y) {
        const auto nodes = model.nodes(y, coil);
        std::printf("%.3f s: the top is at %6.3f m, and the bottom at %6.3f m\n", t,
                    nodes.front().position.z, nodes.back().position.z);
      });
  const Extreme gap = fall.coils[0].least_gap;
  std::printf("the turns overlap by %.3f mm at most, at turn %.1f after %.3f s\n", -1e3 * gap.value,
              gap.turn, gap.time);
}
