#pragma once

// What the assembly's tab plays: a run or a mode, at a speed that the eye can follow.

#include <hooke/assembly/linear.hpp>
#include <hooke/assembly/live_watch.hpp>

#include "../systems/live.hpp"
#include "assembly/assembly_file.hpp"
#include "figure.hpp"

namespace web {

/// The fastest motion that is easy to follow, Hz.
inline constexpr double easy_frequency = 2;

/// The largest of 1, 2 and 5 times a power of ten that is at most `speed`, and at most 1.
inline double round_speed(double speed) {
  if (speed >= 1) return 1;
  const double decade = std::pow(10, std::floor(std::log10(speed)));
  return decade * (speed >= 5 * decade ? 5 : speed >= 2 * decade ? 2 : 1);
}

/// Slow enough to show each of the file's samples, the anchors' motion and the lowest mode (Hz).
inline double speed_for(const rigs::AssemblyFile& file, double lowest) {
  double fastest = std::max(lowest, easy_frequency * file.run.rate / 60);
  for (const auto& anchor : file.assembly.anchors) fastest = std::max(fastest, anchor.frequency);
  return round_speed(easy_frequency / fastest);
}

/// Puts the energies, the peak stress, the least gap, and how far the watched point has moved. That
/// is the first body, or else the far end of the first coil.
class RowWriter {
 public:
  RowWriter(const Rig& model, const Rig::State& origin) : origin_(watched(model, origin)) {}

  void operator()(const Rig& model, const Rig::State& y) const {
    (*this)(model, y, model.energy(y));
  }

  void operator()(const Rig& model, const Rig::State& y, double energy) const {
    double stress = 0;
    std::optional<double> gap;
    for (std::size_t i = 0; i < model.assembly().coils.size(); ++i) {
      for (const auto& section : model.sections(y, {i})) {
        stress = std::max(stress, section.stress);
        gap = std::min(gap.value_or(section.gap), section.gap);
      }
    }
    put(energy, Rig::dissipated(y), model.supplied(y), stress, gap.value_or(0));
    put(watched(model, y) - origin_);
  }

 private:
  static hooke::Vec3<> watched(const Rig& model, const Rig::State& y) {
    using namespace hooke::assembly;
    if (!model.assembly().bodies.empty()) return model.pose(y, Handle<Body>{0}).position;
    return model.assembly().coils.empty() ? hooke::Vec3<>{} : model.nodes(y, {0}).back().position;
  }

  hooke::Vec3<> origin_;
};

/// A run, with the worst that its coils have gone through.
class LiveAssembly : public LiveRun<Rig> {
 public:
  using LiveRun::LiveRun;

  /// The `Worst` of src/assembly/types.ts.
  Json worst() {
    const hooke::assembly::WatchedRun seen = watch_.so_far();
    double gap = HUGE_VAL;
    double stress = 0;
    for (const hooke::assembly::CoilExtremes& coil : seen.coils) {
      gap = std::min(gap, coil.least_gap.value);
      stress = std::max(stress, coil.peak_stress.value);
    }
    return Json::object({{"gap", gap}, {"stress", stress}, {"warnings", array_of(seen.warnings)}});
  }

 private:
  hooke::assembly::LiveWatch watch_{model(), moving_run()};
};

struct ShownMode : hooke::DampedMode {
  bool is_damped = false;  ///< Otherwise it is a mode of the rig without its damping.
};

/// A mode's shape, swung about the equilibrium at the mode's frequency. Once it has nearly died
/// away, it begins again.
class LiveMode : public Live {
 public:
  /// A mode of no frequency is a free motion, which is swung slowly to show its shape.
  LiveMode(const Rig& model, const hooke::DampedMode& mode)
      : model_(model),
        row_(model, model.rest_guess()),
        farthest_(rigs::amplitude_of(model, {.shape = mode.shape.real()}, 0.06) * mode.shape),
        eigenvalue_(mode.eigenvalue != 0.0 ? mode.eigenvalue : std::complex(0.0, hooke::pi)),
        frequency_(std::abs(eigenvalue_) / (2 * hooke::pi)),
        energy_(std::norm(mode.eigenvalue) * farthest_.squaredNorm() / mode.shape.squaredNorm() /
                2) {}

  [[nodiscard]] double speed() const { return round_speed(easy_frequency / 2 / frequency_); }

  Json tick(const Request& request) override {
    const double now = wall_time();
    const double before = std::exchange(last_tick_, now);
    const double speed = request.number("speed");
    const double way = request.number("resumed") != 0 ? 0 : speed * (now - before);
    // Rows come 32 to a period, so that the charts stay smooth when frames are few.
    const int rows = static_cast<int>(std::clamp(std::ceil(32 * frequency_ * way), 0.0, 64.0));
    for (int i = 0; i < rows; ++i) {
      put(time_ += way / rows);
      row_(model_, state(), energy_ * std::norm(wave()));
    }
    return Json::object({{"time", time_},
                         {"steps", 0},
                         {"work", 0},
                         {"speed", speed},
                         {"lagging", false},
                         {"ended", false},
                         {"failure", ""}});
  }

  void show() const override {
    const Rig::State y = state();
    put(time_);
    row_(model_, y, energy_ * std::norm(wave()));
    put_figure(model_, y);
  }

 private:
  [[nodiscard]] std::complex<double> wave() const {
    constexpr double foldings = 4;
    const double decay = -eigenvalue_.real();
    return std::exp(eigenvalue_ * (decay > 0 ? std::fmod(time_, foldings / decay) : time_));
  }
  [[nodiscard]] Rig::State state() const {
    return model_.displaced(model_.rest_guess(),
                            hooke::Vector<double>((wave() * farthest_).real()));
  }

  Rig model_;
  RowWriter row_;
  hooke::Vector<std::complex<double>> farthest_;
  std::complex<double> eigenvalue_;  // 1/s
  double frequency_;                 // Hz
  double energy_;                    // J, at first. It passes between motion and strain.
  double time_ = 0;
  double last_tick_ = wall_time();
};

}  // namespace web
