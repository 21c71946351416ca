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

/// The steps that `rk4` would take, times the size of the state.
inline double work_of(const hooke::RunOptions& options, const hooke::Pace& pace,
                      hooke::Index size) {
  return options.duration / hooke::schedule(pace, {}).step * static_cast<double>(size);
}

/// The same error for a twentieth of the run's cost, in a run that does not measure it. The
/// beginning is run again with another cut, and the gap is taken to go on growing as it did there.
class SegmentEstimate {
 public:
  /// The other cut has `factor` times the segments, and the error falls as their number to the
  /// power `order`. `work` is the run's steps times the size of its state.
  SegmentEstimate(const hooke::RunOptions& options, double factor, int order, double work)
      : options_(for_comparison(options)), weight_(1 / std::abs(1 - std::pow(factor, -order))) {
    constexpr double work_of_no_account = 1e6;  // a few milliseconds
    const double share = std::max(0.05, work_of_no_account / work) / (factor * factor);
    span_ = std::min(options.duration, std::max(share * options.duration, 2 / options.rate));
    stride_ = static_cast<std::size_t>(std::max(1.0, std::ceil(span_ * options.rate / 1000)));
    options_.rate = options.rate / static_cast<double>(stride_);
  }

  /// Takes each sample of the run.
  void add(double time, const hooke::Vector<double>& path) {
    if (time <= span_ && (samples_++ % stride_ == 0 || time == span_)) {
      own_.push_back(path);
      options_.duration = time;
    }
    reach_ = std::max(reach_, distance(path, own_.front()));
    end_ = time;
  }

  /// m, the farthest that any point has moved.
  [[nodiscard]] double reach() const { return reach_; }

  /// m; empty if `run(options, sink)`, with the other cut, fails.
  [[nodiscard]] std::optional<double> finish(
      const std::function<void(const hooke::RunOptions&, const PathSink&)>& run) const {
    std::vector<double> so_far;
    try {
      run(options_, [&](const hooke::Vector<double>& path) {
        const double gap = distance(path, own_.at(so_far.size()));
        so_far.push_back(so_far.empty() ? gap : std::max(gap, so_far.back()));
      });
    } catch (const hooke::Error&) {
      return std::nullopt;
    }
    const double gap = so_far.back();
    const double halfway = so_far[so_far.size() / 2];
    if (!(gap > halfway)) return weight_ * gap;
    // A wrong frequency makes it grow evenly, until the two motions are opposite.
    const double grown = gap + 2 * (gap - halfway) * (end_ / options_.duration - 1);
    return std::min(weight_ * grown, weight_ * gap + 2 * reach_);
  }

 private:
  hooke::RunOptions options_;
  double weight_;
  double span_;  // s, of the beginning
  std::size_t stride_, samples_ = 0;
  std::vector<hooke::Vector<double>> own_;
  double reach_ = 0, end_ = 0;
};

}  // namespace common
