#pragma once

#include <functional>
#include <hooke/analysis/run.hpp>
#include <vector>

namespace common {

/// Takes the path at each sample.
using PathSink = std::function<void(const hooke::Vector<double>&)>;

/// At most 2000 samples, and no check of its own.
inline hooke::RunOptions for_comparison(hooke::RunOptions options) {
  if (options.duration > 0) options.rate = std::min(options.rate, 2000 / options.duration);
  options.step.reset();
  options.accuracy.reset();
  options.check = hooke::PathCheck::none;
  return options;
}

/// `reader` has the model's `path`.
template <class Model, class Reader>
void follow_path(const Model& model, const Reader& reader, const hooke::StateOf<Model>& start,
                 const hooke::RunOptions& options, const PathSink& sink) {
  hooke::Vector<double> path;
  hooke::simulate(model, start, for_comparison(options), [&](double /*time*/, const auto& y) {
    reader.path(y, path);
    sink(path);
  });
}

/// The largest error that a coil's segments cause in a path, m; empty if a run fails. It falls as
/// the square of their number or, beside a hinge, as their number. This takes the slower law, by
/// which a run with twice as many shows half of it. `run(factor, sink)` makes a run with that many
/// times the segments, of which a coil has `most`.
inline std::optional<double> segment_error(
    int most, const std::function<void(double, const PathSink&)>& run) {
  const double factor = most <= 2048 ? 2 : 0.5;
  std::vector<hooke::Vector<double>> own;
  double largest = 0;
  std::size_t sample = 0;
  try {
    run(1, [&](const hooke::Vector<double>& path) { own.push_back(path); });
    run(factor, [&](const hooke::Vector<double>& path) {
      const hooke::Vector<double> gap = path - own.at(sample++);
      for (hooke::Index i = 0; i + 3 <= gap.size(); i += 3)
        largest = std::max(largest, std::hypot(gap[i], gap[i + 1], gap[i + 2]));
    });
  } catch (const hooke::Error&) {
    return std::nullopt;
  }
  return largest / std::abs(1 - 1 / factor);
}

}  // namespace common
