#include "race.hpp"

#include <algorithm>
#include <ctime>

namespace hooke::bench {
namespace {

class Repeated final : public Job {
 public:
  explicit Repeated(Trial work) : work_(std::move(work)) {}
  void run() override { outcome_ = work_(); }
  [[nodiscard]] Findings examine() override { return {work_()}; }

 private:
  Trial work_;
  std::vector<double> outcome_;
};

/// Tries each method from its coarsest setting, until it is within the error or has become
/// hopeless.
std::optional<Entry> quickest(const std::string& library, const std::vector<TunableMethod>& methods,
                              const Goal& goal) {
  std::optional<Entry> best;
  std::clock_t least = CLOCKS_PER_SEC / 4;
  for (const auto& [name, at] : methods) {
    std::clock_t time = 0;
    for (int i = 0; i <= 36 && time < 2 * least; ++i) {
      try {
        const Trial run = at(i / 36.0);
        const std::clock_t before = std::clock();
        const std::vector<double> found = run();
        time = std::clock() - before;
        if (!std::ranges::equal(found, goal.truth, [&](double a, double b) {
              return std::abs(a - b) <= goal.allowed;
            }))
          continue;
        if (time < least)
          best = {std::string(library).append(", ").append(name), std::make_unique<Repeated>(run),
                  1, 2 * goal.allowed};
        least = std::min(least, time);
        break;
      } catch (const std::exception&) {
        time = 0;  // It was too coarse to run at all.
      }
    }
  }
  return best;
}

}  // namespace

Trial centres_of(const assembly::Model& model, RunOptions options) {
  const assembly::Model::State start = model.start();
  options.pace = pace(model, start);
  return [=] {
    std::vector<double> centres;
    simulate(model, start, options, [&](double t, const auto& y) {
      for (std::size_t i = 0; t > 0 && i < model.assembly().bodies.size(); ++i) {
        const Vec3<> at = model.pose(y, assembly::Handle<assembly::Body>{i}).position;
        centres.insert(centres.end(), {at.x, at.y, at.z});
      }
    });
    return centres;
  };
}

Row race(std::string name, const std::vector<TunableMethod>& own, const Goal& goal) {
  Row row{std::move(name)};
  row.entries.push_back(quickest("hooke", own, goal).value());
  row.entries[0].tolerance.reset();
  return row;
}

void enter(Row& row, const std::string& library, const std::vector<TunableMethod>& methods,
           const Goal& goal) {
  if (auto entry = quickest(library, methods, goal)) row.entries.push_back(std::move(*entry));
}

}  // namespace hooke::bench
