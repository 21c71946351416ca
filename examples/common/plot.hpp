#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/axis.hpp"
#include "common/chart.hpp"
#include "common/label_layout.hpp"
#include "common/svg.hpp"

namespace common {

/// The room that a plot's text takes around its data area, in pixels.
struct Margins {
  double left = 0;
  double right = 0;
  double top = 0;
  double bottom = 0;
};

/// A panel laid out for a data area of a given size. The title, the legend and the labels of marks
/// are stacked above that area, so they never cover data. The panel must outlive this.
class Plot {
 public:
  Plot(const Panel& panel, double width, double height);

  Margins margins() const;

  /// Draws with the data area's top left corner at `corner`, and the title `headroom` above it.
  void draw(svg::Canvas& canvas, Point corner, double headroom) const;

 private:
  struct Axis {
    Range range;
    std::vector<Tick> ticks;
  };

  /// An entry of the legend. One without a series stands for a band.
  struct Key {
    std::string text;
    std::string_view colour;
    const Series* series = nullptr;
    Point offset{};
  };

  void fit_axes();
  void lay_out_legend();
  void lay_out_marks();

  void draw_background(svg::Canvas& canvas, const svg::Box& area) const;
  void draw_series(svg::Canvas& canvas, const svg::Box& area) const;
  void draw_marks(svg::Canvas& canvas, const svg::Box& area) const;
  void draw_axes(svg::Canvas& canvas, const svg::Box& area) const;
  void draw_legend(svg::Canvas& canvas, Point corner) const;

  const Panel* panel_;
  double width_;
  double height_;
  Axis x_;
  Axis left_;
  Axis right_;  ///< Without ticks if no series uses it.
  std::vector<Key> legend_;
  std::vector<Mark> labelled_marks_;
  std::vector<LabelPlace> mark_places_;
};

}  // namespace common
