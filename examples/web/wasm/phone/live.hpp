#pragma once

// The run that the phone's tab shows.

#include <hooke/analysis/exchange.hpp>
#include <hooke/phone/warnings.hpp>

#include "../player.hpp"
#include "common/text.hpp"
#include "pose.hpp"

namespace web {

/// What `put_row` writes.
inline constexpr auto columns = std::to_array<std::string_view>(
    {"t",  "X",    "Y",    "x",    "alpha", "beta",       "tilt", "yaw",      "ax",      "ay",
     "az", "accX", "accY", "accZ", "linX",  "linY",       "linZ", "gyroX",    "gyroY",   "gyroZ",
     "Er", "Es",   "Ec",   "Erot", "Erel",  "partitionR", "dPhi", "supplied", "transfer"});

inline void put_row(const phone::Sample& s, double transfer) {
  put(s.time, s.position.x, s.position.y, s.stretch, s.alpha, s.beta, s.tilt_x, s.yaw);
  put(s.acceleration, s.accelerometer, s.linear_acceleration, s.gyroscope);
  put(s.partition.bounce, s.partition.swing, s.coupling_energy, s.rotation_energy, s.energy);
  put(s.partition.bounce_share(), s.phase_difference, s.supplied, transfer);
}

template <class Model>
class Live {
  using State = hooke::StateOf<Model>;

 public:
  /// \throws hooke::Error
  Live(phone::Experiment<Model> lab, const phone::Setup& setup)
      : lab_(std::move(lab)),
        start_(setup.start),
        run_(lab_, start_, watchable(setup)),
        step_(run_.result().step) {
    if (run_.result().failed()) throw hooke::RunError(run_.result());
  }
  Live(const Live&) = delete;  // The sampler points at the experiment.
  Live& operator=(const Live&) = delete;

  [[nodiscard]] const phone::Experiment<Model>& lab() const { return lab_; }

  /// Puts the row of t = 0, and returns the `Facts` of src/phone/types.ts.
  Json begin() {
    observe(0, run_.state());
    before_ = now_;
    const phone::Modes& modes = lab_.modes();
    Json coil;
    if constexpr (requires { lab_.model().coil(); }) {
      const hooke::Coil& wound = lab_.model().coil();
      coil = Json::object({{"wire_diameter", wound.wire_diameter},
                           {"turns", wound.turns},
                           {"yaw", lab_.model().static_yaw()}});
    }
    return Json::object({{"bounce", modes.f_bounce},
                         {"swing", modes.f_swing},
                         {"rock", modes.f_rock},
                         {"twist", modes.f_twist},
                         {"surge", modes.f_surge},
                         {"ratio", modes.ratio()},
                         {"deSousa", modes.de_sousa_f()},
                         {"depth", lab_.rest_depth()},
                         {"mass", phone::load_of(lab_.rig()).mass},
                         {"step", step_},
                         {"coil", coil},
                         {"position", lab_.model().motion(now_.state).position},
                         {"warnings", array_of(phone::warnings(lab_, start_))}});
  }

  /// Puts a row for each new sample.
  Json tick(const Request& request) {
    return player_.tick(run_, request, [&](double time, const State& y) { observe(time, y); });
  }

  /// Puts the poses of the last two samples.
  void poses() const {
    put_pose(lab_, before_.state, before_.hook);
    put_pose(lab_, now_.state, now_.hook);
  }

 private:
  struct Moment {
    State state{};  ///< As seen from the hook
    hooke::Vec3<> hook{};
  };

  void observe(double time, const State& y) {
    const phone::Sample sample = sampler_(time, y);
    meter_.add(sample.partition.bounce, sample.partition.swing, sample.energy);
    put_row(sample, meter_.result().transfer);
    before_ = std::exchange(now_, Moment{y, sample.position - lab_.model().motion(y).position});
  }

  /// A frame cannot be shorter than a sample, so a costly sample would freeze the page.
  [[nodiscard]] hooke::RunOptions watchable(const phone::Setup& setup) const {
    hooke::RunOptions options = setup.run;
    options.duration = live_duration;
    options.accuracy.reset();  // A run with no end has no error over the whole of it.
    options.pace = lab_.pace(lab_.state_at(setup.start));
    const double steps = std::ceil(1 / (options.rate * schedule(*options.pace, options).step));
    if (steps * static_cast<double>(lab_.rest().size()) > 2e7) {
      throw hooke::NoAnswer(common::text(
          "each sample would take ", steps, " steps, which is too slow to watch; use fewer ",
          "segments, a longer step or a higher rate, or run it with hooke-phone"));
    }
    return options;
  }

  phone::Experiment<Model> lab_;
  phone::Start start_;
  hooke::Simulation<State> run_;
  double step_;  // s, at the start
  phone::Sampler<Model> sampler_{lab_};
  Moment before_;
  Moment now_;
  hooke::ExchangeMeter meter_{1, 2};  // The transfer depends on neither its period nor its rate.
  Player player_;
};

}  // namespace web
