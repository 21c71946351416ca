#pragma once

/// \file
/// What each column of a laboratory's table measures, in which unit, and of which run or object.

#include <hooke/recording/detail/reading/layout.hpp>
#include <hooke/recording/trace.hpp>

namespace hooke::recording::detail {

/// What a unit in lower case measures, and its size in SI.
inline std::optional<std::pair<Quantity, double>> quantity_of_unit(std::string unit) {
  using enum Quantity;
  if (const auto [measure, scale] = measure_of_unit(unit); measure != Measure::other) {
    if (measure == Measure::time) return std::nullopt;
    return {{measure == Measure::rotation ? angular_velocity : acceleration, scale}};
  }
  if (is_among(unit, {"meters", "metres", "meter", "metre"})) unit = "m";
  if (is_among(unit, {"millimeters", "millimetres"})) unit = "mm";
  if (is_among(unit, {"centimeters", "centimetres"})) unit = "cm";
  if (is_among(unit, {"radians", "radian"})) unit = "rad";
  if (is_among(unit, {"º", "grados", "graus", "gradi"})) unit = "deg";
  if (is_among(unit, {"n", "mn", "kn"})) unit.back() = 'N';
  const auto known = unit.empty() ? std::nullopt : parse_unit(unit);
  constexpr auto dimensions =
      std::to_array<std::pair<std::array<int, 4>, Quantity>>({{{1, 0, 0, 0}, position},
                                                              {{0, 0, 0, 1}, angle},
                                                              {{1, 0, -1, 0}, velocity},
                                                              {{1, 1, -2, 0}, force}});
  for (const auto& [powers, quantity] : dimensions) {
    if (known && known->powers == powers)
      return {{quantity, shift_decimal(known->factor, known->decade)}};
  }
  return std::nullopt;
}

/// What a heading's words speak of.
inline Quantity quantity_named(const Heading& heading, const Format& format) {
  using enum Quantity;
  const std::string& stem = heading.stem;
  if (mentions(stem, {"angularacc", "α"})) return unknown;
  const Measure measure = measure_named(stem);
  if (measure == Measure::rotation) return angular_velocity;
  if (measure == Measure::acceleration) return acceleration;
  if (mentions(stem, {"veloc", "speed", "geschw", "vitesse"}) || is_among(stem, {"v", "vel"}))
    return velocity;
  if (mentions(stem,
               {"angle", "angul", "ángulo", "ângulo", "angolo", "winkel", "theta", "θ", "φ"}) ||
      is_among(stem, {"phi", "roll", "pitch", "yaw"}))
    return angle;
  if (mentions(stem, {"force", "kraft", "fuerza", "força", "forza"})) return force;
  if (mentions(stem, {"pos", "displace", "distan", "height", "auslenk", "elong", "pixel"}) ||
      stem == "weg" || (format.positions && heading.axis))
    return position;
  return unknown;
}

/// A column of readings.
struct Column {
  std::size_t index = 0;
  Heading heading{};
  Quantity quantity = Quantity::unknown;
  std::optional<double> scale{};  ///< To SI
  std::string object{};           ///< The marker or track that it follows
};

/// A table's header, with the units below it and the names of runs or objects above it.
struct Header {
  Layout layout;
  std::vector<Heading> headings;
  std::vector<std::string> above;  ///< For each column
};

inline std::vector<std::string> cells_of(const Lines& at, char separator) {
  Cells cells;
  split(at.line.substr(at.line.starts_with('#') ? 1 : 0), separator, cells);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return {cells.begin(), cells.end()};
}

inline bool is_unit(std::string_view cell) {
  const std::string unit = lowered(plain(trimmed(cell, "()[] ")));
  return quantity_of_unit(unit) || measure_of_unit(unit).first == Measure::time;
}

/// Qualisys may write no header, but only a list of markers, each of which has three columns.
inline std::vector<std::string> marker_headings(const DelimitedText& table, std::size_t width) {
  std::vector<std::string> headings;
  for (const Lines& above : table.head()) {
    if (!above.line.starts_with("MARKER_NAMES")) continue;
    const std::vector<std::string> names = cells_of(above, table.separator());
    headings.clear();
    if (width == 3 * names.size() - 1) headings = {"Frame", "Time (s)"};
    for (std::size_t i = 1; i < names.size(); ++i) {
      for (const char* axis : {" X", " Y", " Z"}) headings.push_back(names[i] + axis);
    }
  }
  return headings.size() == width ? headings : std::vector<std::string>();
}

/// Of the last lines above the numbers, the header is the one that names most columns. Vernier
/// writes long names, short names and units, in that order, so of equals the first counts.
inline Header read_header(const DelimitedText& table, std::size_t width) {
  const std::vector<Lines>& head = table.head();
  Header header;
  Layout& layout = header.layout;
  std::size_t at = head.size();
  std::ptrdiff_t most = 0;
  for (std::size_t up = 1; up <= std::min<std::size_t>(head.size(), 4); ++up) {
    const std::size_t i = head.size() - up;
    std::vector<std::string> cells = cells_of(head[i], table.separator());
    const auto known = std::ranges::count_if(cells, [](const std::string& cell) {
      const Heading heading = read_heading(cell);
      return heading.axis || heading.measure == Measure::time || quantity_of_unit(heading.unit) ||
             quantity_named(heading, {}) != Quantity::unknown;
    });
    const bool is_setting = cells.size() > 1 && (cell_number(cells[1]) || cell_clock(cells[1]));
    if (cells.size() < std::min<std::size_t>(width, 2) || known < most) continue;
    if (is_setting && format_of(table, {}).positions) continue;
    if (known == 0 && (at < head.size() || cells.size() < width)) continue;
    std::tie(at, most, layout.line) = std::tuple(i, known, head[i].number);
    layout.header = std::move(cells);
  }
  for (std::size_t i = at + 1; i < head.size(); ++i) {
    const std::vector<std::string> cells = cells_of(head[i], table.separator());
    if (cells.size() > layout.header.size()) layout.header.resize(cells.size());
    for (std::size_t k = 0; k < cells.size(); ++k) {
      std::string& name = layout.header[k];
      if (is_unit(cells[k]) && read_heading(name).unit.empty()) {
        name += text(" (", trimmed(cells[k], "()[] "), ")");
      } else if (name.empty()) {
        name = cells[k];
      }
    }
  }
  if (layout.header.empty()) layout.header = marker_headings(table, width);
  for (const std::string& name : layout.header) header.headings.push_back(read_heading(name));
  layout.format = format_of(table, header.headings);
  if (at > 0 && at < head.size()) header.above = cells_of(head[at - 1], table.separator());
  // A title or a setting is no row of names.
  const bool settings =
      !header.above.empty() && !header.above[0].empty() && header.above.size() < 3;
  if (settings && layout.format.name != tracker) header.above.clear();
  width = std::max(width, layout.header.size());
  header.above.resize(width);
  header.headings.resize(width);
  for (std::size_t k = 1; k < width; ++k) {
    if (header.above[k].empty()) header.above[k] = header.above[k - 1];
  }
  return header;
}

/// What a column measures, by its unit or else by its name.
inline Column column_at(std::size_t index, const Header& header, const ReadOptions& options) {
  using enum Quantity;
  const Format& format = header.layout.format;
  Column column{index, header.headings[index]};
  const Heading& heading = column.heading;
  column.quantity = quantity_named(heading, format);
  std::string unit = heading.unit;
  if (unit.empty() && index < header.layout.header.size()) {
    const std::string& name = header.layout.header[index];  // such as x_mm or theta/deg
    if (const std::size_t at = name.find_last_of("_ /"); at != std::string::npos)
      unit = lowered(name.substr(at + 1));
  }
  if (const auto stated = quantity_of_unit(unit)) std::tie(column.quantity, column.scale) = *stated;
  if (heading.stem == "gf") column.scale = unit_g;
  const bool turning = column.quantity == angle || column.quantity == angular_velocity;
  if (format.si_sensors && !column.scale && (turning || column.quantity == acceleration))
    column.scale = 1;

  using Unit = ReadOptions::ReadingUnit;
  if (options.reading_unit == Unit::si) column.scale = 1;
  if (options.reading_unit == Unit::deg && (turning || column.quantity == unknown)) {
    column.scale = degrees(1);
    if (!turning) column.quantity = angle;
  }
  if (options.reading_unit == Unit::g &&
      (column.quantity == acceleration || column.quantity == unknown))
    std::tie(column.quantity, column.scale) = std::pair(acceleration, unit_g);
  if (options.scale) column.scale = options.scale;
  // Only a length is commonly written as a bare x or y and given a scale.
  if (column.scale && column.quantity == unknown && heading.axis && heading.stem.empty())
    column.quantity = position;

  column.object = header.above[index];
  if (format.lost_as_zeros && column.object.empty() && heading.axis) {
    const std::string& name = header.layout.header[index];
    column.object = trimmed(std::string_view(name).substr(0, find_axis(name)), " _.:");
  }
  return column;
}

}  // namespace hooke::recording::detail
