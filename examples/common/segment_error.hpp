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
  options.pace.reset();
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

/// The largest distance between the points of two paths, m.
inline double distance(const hooke::Vector<double>& a, const hooke::Vector<double>& b) {
  double largest = 0;
  for (hooke::Index i = 0; i + 3 <= a.size(); i += 3)
    largest = std::max(largest, std::hypot(a[i] - b[i], a[i + 1] - b[i + 1], a[i + 2] - b[i + 2]));
  return largest;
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
      largest = std::max(largest, distance(path, own.at(sample++)));
    });
  } catch (const hooke::Error&) {
    return std::nullopt;
  }
  return largest / std::abs(1 - 1 / factor);
}

/// The same error for a small part of the run's cost, in a run that does not measure it. The
/// beginning is run again with another cut, and the gap is taken to go on growing as it did there.
class SegmentEstimate {
 public:
  explicit SegmentEstimate(const hooke::RunOptions& options)
      : options_(for_comparison(options)),
        stride_(static_cast<std::size_t>(
            std::max(1.0, std::ceil(options.duration * options.rate / most_samples)))) {
    options_.rate = options.rate / static_cast<double>(stride_);
  }

  /// Takes each sample of the run.
  void add(double time, const hooke::Vector<double>& path) {
    if (samples_++ % stride_ == 0 || time == options_.duration) own_.emplace_back(time, path);
    reach_ = std::max(reach_, distance(path, own_.front().second));
  }

  /// m, the farthest that any point has moved.
  [[nodiscard]] double reach() const { return reach_; }

  /// The share of a run that is repeated with `factor` times the segments: that which costs a
  /// twenty-fifth of it, or a millisecond. The run's state has `size` numbers.
  static double share_of(const hooke::RunResult& run, hooke::Index size, double factor) {
    const double work = static_cast<double>(run.steps + 1) * static_cast<double>(size);
    return std::max(0.04, 2e5 / work) / (factor * factor);
  }

  /// m; empty if `run(options, sink)` fails. That has `factor` times the segments, and the error
  /// falls as their number to the power `order`.
  [[nodiscard]] std::optional<double> finish(
      double share, double factor, int order,
      const std::function<void(const hooke::RunOptions&, const PathSink&)>& run) const {
    const auto wanted = static_cast<std::size_t>(share * static_cast<double>(own_.size()));
    hooke::RunOptions briefly = options_;
    briefly.duration = own_[std::min(std::max<std::size_t>(wanted, 2), own_.size() - 1)].first;
    std::vector<double> so_far;
    try {
      run(briefly, [&](const hooke::Vector<double>& path) {
        const double gap = distance(path, own_.at(so_far.size()).second);
        so_far.push_back(so_far.empty() ? gap : std::max(gap, so_far.back()));
      });
    } catch (const hooke::Error&) {
      return std::nullopt;
    }
    const double weight = 1 / std::abs(1 - std::pow(factor, -order));
    const double gap = so_far.back();
    const double halfway = so_far[so_far.size() / 2];
    if (!(gap > halfway)) return weight * gap;
    // A wrong frequency makes it grow evenly, until the two motions are opposite.
    const double growth = 2 * (gap - halfway) * (own_.back().first / briefly.duration - 1);
    return weight * gap + std::min(weight * growth, 2 * reach_);
  }

 private:
  static constexpr double most_samples = 1999;

  hooke::RunOptions options_;
  std::size_t stride_, samples_ = 0;
  std::vector<std::pair<double, hooke::Vector<double>>> own_;  // each time, and its path
  double reach_ = 0;
};

}  // namespace common
