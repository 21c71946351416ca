#pragma once

// The run that the phone's tab shows.

#include <hooke/phone/simulate.hpp>
#include <hooke/phone/warnings.hpp>

#include "../player.hpp"
#include "pose.hpp"

namespace web {

/// What `put_row` writes.
inline constexpr auto columns = std::to_array<std::string_view>(
    {"t",     "X",     "Y",    "x",    "alpha", "beta", "tilt", "yaw",        "ax",
     "ay",    "az",    "accX", "accY", "accZ",  "linX", "linY", "linZ",       "gyroX",
     "gyroY", "gyroZ", "Er",   "Es",   "Ec",    "Erot", "Erel", "partitionR", "dPhi"});

inline void put_row(const phone::Sample& s) {
  put(s.time, s.position.x, s.position.y, s.stretch, s.alpha, s.beta, s.tilt_x, s.yaw);
  put(s.acceleration, s.accelerometer, s.linear_acceleration, s.gyroscope);
  put(s.partition.bounce, s.partition.swing, s.coupling_energy, s.rotation_energy, s.energy);
  put(s.partition.bounce_share(), s.phase_difference);
}

template <class Model>
class Live {
 public:
  /// \throws hooke::Error
  Live(phone::Experiment<Model> lab, const phone::Setup& setup)
      : lab_(std::move(lab)),
        start_(setup.start),
        sampler_(lab_),
        run_({lab_.model(), setup.run.integrator}, lab_.state_at(start_), watchable(setup)),
        before_(run_.state()),
        now_(run_.state()) {
    if (run_.result().failed()) throw hooke::RunError(run_.result());
  }
  Live(const Live&) = delete;  // The sampler points at the experiment.
  Live& operator=(const Live&) = delete;

  [[nodiscard]] const phone::Experiment<Model>& lab() const { return lab_; }

  /// Puts the row of t = 0, and returns the `Facts` of src/phone/types.ts.
  Json begin() {
    put_row(sampler_(0, now_));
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
                         {"step", run_.schedule().step},
                         {"coil", coil},
                         {"position", lab_.model().motion(now_).position},
                         {"warnings", Json::array(phone::warnings(lab_, start_))}});
  }

  /// Puts a row for each new sample.
  Json tick(const Request& request) {
    return player_.tick(run_, request, [&](double time, const hooke::StateOf<Model>& y) {
      put_row(sampler_(time, y));
      before_ = now_;
      now_ = y;
    });
  }

  /// Puts the poses of the last two samples.
  void poses() const {
    put_pose(lab_, before_);
    put_pose(lab_, now_);
  }

 private:
  /// A frame cannot be shorter than a sample, so a costly sample would freeze the page.
  [[nodiscard]] hooke::Schedule watchable(const phone::Setup& setup) const {
    hooke::RunOptions options = setup.run;
    options.duration = live_duration;
    options.accuracy.reset();  // A run with no end has no error over the whole of it.
    const hooke::Schedule found = phone::schedule(lab_, setup.start, options);
    const double steps = std::ceil(1 / (found.rate * found.step));
    if (steps * static_cast<double>(lab_.rest().size()) > 2e7) {
      throw hooke::NoAnswer(hooke::detail::text(
          "each sample would take ", steps, " steps, which is too slow to watch; use fewer ",
          "segments, a longer step or a higher rate, or run it with hooke-phone"));
    }
    return found;
  }

  phone::Experiment<Model> lab_;
  phone::Start start_;
  phone::Sampler<Model> sampler_;
  hooke::Simulation<hooke::AnyStepper<Model>> run_;
  hooke::StateOf<Model> before_;
  hooke::StateOf<Model> now_;
  Player player_;
};

}  // namespace web
