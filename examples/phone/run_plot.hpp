#pragma once

#include <array>
#include <hooke/phone.hpp>

#include "common/chart.hpp"
#include "common/report.hpp"
#include "common/trace.hpp"
#include "common/track.hpp"

namespace app {

/// The four chart views, the energy exchange and the footprint of a run, in bounded memory.
class RunPlot {
 public:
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
  }

  /// The view that `first` names leads.
  [[nodiscard]] common::Figure figure(std::string subtitle, hooke::phone::Chart first) const {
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
         .equal_scales = true}};
    const auto leader = panels.begin() + static_cast<int>(first);
    std::rotate(panels.begin(), leader, leader + 1);
    return {"A phone on a spring", std::move(subtitle), panels, 2};
  }

 private:
  using Traces = std::array<common::Trace, 3>;

  static common::Panel panel(const Traces& traces, const char* title, const char* y_label,
                             const std::array<const char*, 3>& names) {
    common::Panel result{.title = title, .x_label = "time (s)", .y_label = y_label};
    for (std::size_t i = 0; i < 3; ++i)
      result.series.push_back({names.at(i), traces.at(i).points()});
    return result;
  }

  Traces displacement_, acceleration_, accelerometer_, gyroscope_, energy_;
  common::Track footprint_;
};

}  // namespace app
