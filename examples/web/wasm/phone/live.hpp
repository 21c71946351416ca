#pragma once

// The run that the phone's tab shows.

#include <hooke/analysis/exchange.hpp>
#include <hooke/phone/simulate.hpp>
#include <hooke/phone/warnings.hpp>
#include <variant>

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
 public:
  /// \throws hooke::Error
  Live(phone::Experiment<Model> lab, const phone::Setup& setup)
      : lab_(std::move(lab)),
        start_(setup.start),
        schedule_(watchable(setup)),
        run_(run_of(setup.run.integrator)) {}
  Live(const Live&) = delete;  // The sampler points at the experiment.
  Live& operator=(const Live&) = delete;

  [[nodiscard]] const phone::Experiment<Model>& lab() const { return lab_; }

  /// Puts the row of t = 0, and returns the `Facts` of src/phone/types.ts.
  Json begin() {
    std::visit([&](auto& run) { observe(run, 0, run.simulation.state()); }, run_);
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
                         {"step", schedule_.step},
                         {"coil", coil},
                         {"position", lab_.model().motion(now_.state).position},
                         {"warnings", array_of(phone::warnings(lab_, start_))}});
  }

  /// Puts a row for each new sample.
  Json tick(const Request& request) {
    return std::visit(
        [&](auto& run) {
          return player_.tick(run.simulation, request,
                              [&](double time, const auto& y) { observe(run, time, y); });
        },
        run_);
  }

  /// Puts the poses of the last two samples.
  void poses() const {
    put_pose(lab_, before_.state, before_.hook);
    put_pose(lab_, now_.state, now_.hook);
  }

 private:
  template <class Moved, class Sampler>
  struct Run {
    hooke::Simulation<hooke::AnyStepper<Moved>> simulation;
    Sampler sampler;
  };
  using Still = Run<Model, phone::Sampler<Model>>;
  using Shaken = Run<phone::ShakenModel, phone::ShakenSampler<Model>>;

  struct Moment {
    hooke::StateOf<Model> state{};  ///< As seen from the hook
    hooke::Vec3<> hook{};
  };

  /// \throws hooke::Error
  [[nodiscard]] std::variant<Still, Shaken> run_of(hooke::Integrator integrator) const {
    const auto begun = [&](const auto& model, const auto& y) {
      hooke::Simulation run(hooke::AnyStepper(model, integrator), y, schedule_);
      if (run.result().failed()) throw hooke::RunError(run.result());
      return run;
    };
    if (lab_.rig().drive_amplitude == 0)
      return Still{begun(lab_.model(), lab_.state_at(start_)), phone::Sampler(lab_)};
    const phone::ShakenModel shaken(lab_);
    return Shaken{begun(shaken, shaken.state_at(start_)), {lab_, shaken}};
  }

  void observe(Still& run, double time, const hooke::StateOf<Model>& y) {
    record(run.sampler(time, y), {y});
  }
  void observe(Shaken& run, double time, const phone::ShakenModel::State& y) {
    const phone::Sample sample = run.sampler(time, y);
    record(sample, {run.sampler.from_hook(y), run.simulation.model().hook(time)});
  }

  void record(const phone::Sample& sample, Moment moment) {
    meter_.add(sample.partition.bounce, sample.partition.swing, sample.energy);
    put_row(sample, meter_.result().transfer);
    before_ = std::exchange(now_, std::move(moment));
  }

  /// A frame cannot be shorter than a sample, so a costly sample would freeze the page.
  [[nodiscard]] hooke::Schedule watchable(const phone::Setup& setup) const {
    hooke::RunOptions options = setup.run;
    options.duration = live_duration;
    options.accuracy.reset();  // A run with no end has no error over the whole of it.
    const hooke::Schedule found = phone::schedule(lab_, setup.start, options);
    const double steps = std::ceil(1 / (found.rate * found.step));
    if (steps * static_cast<double>(lab_.rest().size()) > 2e7) {
      throw hooke::NoAnswer(common::text(
          "each sample would take ", steps, " steps, which is too slow to watch; use fewer ",
          "segments, a longer step or a higher rate, or run it with hooke-phone"));
    }
    return found;
  }

  phone::Experiment<Model> lab_;
  phone::Start start_;
  hooke::Schedule schedule_;
  std::variant<Still, Shaken> run_;
  Moment before_;
  Moment now_;
  hooke::ExchangeMeter meter_{1, 2};  // The transfer depends on neither its period nor its rate.
  Player player_;
};

}  // namespace web
