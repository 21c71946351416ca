#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "common/point.hpp"

namespace common {

/// One curve. A non-finite point breaks the line.
struct Series {
  std::string name{};  ///< For the legend; a series without a name is left out of it.
  std::vector<Point> points{};
  Style style = Style::line;
  bool right_axis = false;
  const char* colour = nullptr;  ///< By default, the next of a palette
};

/// A vertical line, labelled above the plot.
struct Mark {
  double x = 0;
  std::string label{};
};

/// A shaded range of x, named in the legend.
struct Band {
  double from = 0;
  double to = 0;
  std::string label{};
};

/// One plot. Its axes grow to hold every series, mark and band.
struct Panel {
  std::string title{};
  std::string x_label{};
  std::string y_label{};
  std::string right_label{};
  std::vector<Series> series{};
  std::vector<Mark> marks{};
  std::vector<Band> bands{};
  bool equal_scales = false;  ///< A unit of x is as long as a unit of y, so circles stay round.
};

/// Panels on a grid, filled row by row. All text is UTF-8.
struct Figure {
  std::string title{};
  std::string subtitle{};
  std::vector<Panel> panels{};
  int columns = 1;
};

/// Writes a self-contained SVG document, the same in every locale.
void write_svg(std::ostream& out, const Figure& figure);

}  // namespace common
