#pragma once

#include <array>
#include <hooke/phone.hpp>

#include "common/chart.hpp"
#include "common/report.hpp"
#include "common/trace.hpp"
#include "common/track.hpp"

namespace app {

/// The four chart views, the energy exchange, the footprint and the tension of a run, in bounded
/// memory.
class RunPlot {
 public:
  /// The names of the panels, for `--panels`.
  static constexpr auto names =
      std::to_array<std::string_view>({"displacement", "acceleration", "accelerometer", "gyroscope",
                                       "energy", "footprint", "tension"});

  void add(const hooke::phone::Sample& s) {
    const auto record = [&](Traces& traces, const hooke::Vec3<>& v) {
      for (int i = 0; i < 3; ++i) traces.at(static_cast<std::size_t>(i)).add(s.time, v[i]);
    };
    record(displacement_,
           {100 * s.stretch, s.alpha / hooke::degrees(1), s.beta / hooke::degrees(1)});
    record(acceleration_, s.acceleration);
    record(accelerometer_, s.accelerometer);
    record(gyroscope_, s.gyroscope);
    record(energy_, 1000 * hooke::Vec3<>{s.partition.bounce, s.partition.swing, s.energy});
    footprint_.add(100 * s.position.x, 100 * s.position.y);
    tension_.add(s.time, s.tension);
  }

  /// The `chosen` panels; or with none chosen, all but the tension, led by the view `first`.
  [[nodiscard]] common::Figure figure(std::string subtitle, hooke::phone::Chart first,
                                      const std::vector<std::size_t>& chosen) const {
    std::vector<common::Panel> panels{
        panel(displacement_, "Displacements", "stretch (cm), angle (°)",
              {"stretch", "alpha", "beta"}),
        panel(acceleration_, "Acceleration in world axes", "acceleration (m/s²)", {"X", "Y", "Z"}),
        panel(accelerometer_, "Phone accelerometer", "specific force (m/s²)", {"x", "y", "z"}),
        panel(gyroscope_, "Phone gyroscope", "angular velocity (rad/s)", {"x", "y", "z"}),
        panel(energy_, "Energy exchange", "energy (mJ)", {"bounce", "swing", "total"}),
        {.title = "Footprint, from above",
         .x_label = "X (cm)",
         .y_label = "Y (cm)",
         .series = {{.points = footprint_.points(), .style = footprint_.style()}},
         .equal_scales = true},
        {.title = "Tension in the line",
         .x_label = "time (s)",
         .y_label = "tension (N)",
         .series = {{.points = tension_.points()}}}};
    common::Figure figure{"A phone on a spring", std::move(subtitle), {}, 2};
    if (chosen.empty()) {
      const auto leader = panels.begin() + static_cast<int>(first);
      std::rotate(panels.begin(), leader, leader + 1);
      figure.panels.assign(panels.begin(), panels.end() - 1);
    }
    for (const std::size_t i : chosen) figure.panels.push_back(panels.at(i));
    if (figure.panels.size() < 4) figure.columns = 1;
    return figure;
  }

 private:
  using Traces = std::array<common::Trace, 3>;

  static common::Panel panel(const Traces& traces, const char* title, const char* y_label,
                             const std::array<const char*, 3>& legend) {
    common::Panel result{.title = title, .x_label = "time (s)", .y_label = y_label};
    for (std::size_t i = 0; i < 3; ++i)
      result.series.push_back({legend.at(i), traces.at(i).points()});
    return result;
  }

  Traces displacement_, acceleration_, accelerometer_, gyroscope_, energy_;
  common::Track footprint_;
  common::Trace tension_;
};

}  // namespace app
