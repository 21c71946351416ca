#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "common/axis.hpp"
#include "common/trace.hpp"

namespace common {

/// `count` evenly spaced values, both ends included.
struct GridAxis {
  std::string name;
  std::string unit;
  double from = 0;
  double to = 0;
  std::int64_t count = 1;

  /// The name, and the unit in brackets.
  [[nodiscard]] std::string label() const { return unit.empty() ? name : name + " (" + unit + ")"; }
};

/// Collects a quantity over a grid of any size, in bounded memory. It draws a line for one
/// axis, a heat map for two, and for three a heat map at each of up to 12 values of the first.
/// Where points outnumber cells, a cell shows their mean, or a failure if any failed.
class HeatMap {
 public:
  /// The last axis turns fastest.
  explicit HeatMap(std::vector<GridAxis> axes);

  /// Takes the grid's next point. A value that is not finite marks a failure.
  void add(double value);

  /// Without a `scale`, the colours span the cells' values.
  void write_svg(std::ostream& out, const std::string& title, const std::string& subtitle,
                 const std::string& quantity, std::optional<Range> scale = Range{0, 1}) const;

 private:
  struct Cell {
    double sum = 0;
    double count = 0;
  };

  const GridAxis& across() const { return axes_[axes_.size() - 2]; }
  const GridAxis& up() const { return axes_.back(); }

  std::vector<GridAxis> axes_;
  std::int64_t added_ = 0;
  Trace line_, failures_;
  std::vector<std::int64_t> slices_;  ///< Each panel's place on the first of three axes
  std::int64_t columns_ = 0;
  std::int64_t rows_ = 0;
  std::vector<Cell> cells_;  ///< By panel, then row from the top, then column
};

}  // namespace common
