#pragma once

/// \file
/// A table with no time: amplitudes against frequency, or lengths against load.

#include <hooke/recording/detail/reading/traces.hpp>

namespace hooke::recording::detail {

/// The Hz of a reading of 1, if the column is a frequency. Without a unit, its name must say so.
inline std::optional<double> hertz_of(const Heading& heading, std::string_view typed) {
  if (mentions(typed, {"kHz", "khz", "KHz"})) return 1e3;
  if (mentions(typed, {"MHz"})) return 1e6;
  if (mentions(typed, {"mHz"})) return 1e-3;
  if (mentions(lowered(typed), {"hz"})) return 1;
  if (mentions(lowered(typed), {"rpm"})) return 1.0 / 60;
  const bool angular =
      mentions(heading.stem, {"omega", "ω", "angular", "kreis"}) || heading.stem == "w";
  if (heading.measure == Measure::rotation) return heading.scale.value_or(1) / (2 * pi);
  if (angular) return 1 / (2 * pi);
  return mentions(heading.stem, {"freq", "frec", "fréq"}) || heading.stem == "f"
             ? std::optional(1.0)
             : std::nullopt;
}

/// Finds the columns of a curve's points, with the scales that bring them to SI. \throws BadInput
inline std::array<Column, 2> curve_columns(const Layout& layout, const ReadOptions& options,
                                           Curve& curve) {
  std::vector<Column> all = columns_to_read(layout, {});
  std::erase_if(all, [&](const Column& column) {
    return column.index >= layout.header.size() ||
           mentions(column.heading.stem,
                    {"phas", "fase", "err", "sigma", "uncert", "std", "±", "fehler"});
  });
  const auto first = [&](const auto& holds) {
    const auto found = std::ranges::find_if(all, holds);
    return found == all.end() ? std::nullopt : std::optional(*found);
  };
  const auto hertz = [&](const Column& column) {
    return column.quantity == Quantity::force
               ? std::nullopt
               : hertz_of(column.heading, layout.header[column.index]);
  };
  std::optional<Column> at = first([&](const Column& column) { return hertz(column).has_value(); });
  const auto load = first([](const Column& column) {
    return column.quantity == Quantity::force && column.scale.has_value();
  });
  std::optional<Column> value = first([&](const Column& column) {
    return mentions(column.heading.stem, {"ampl", "gain", "respons", "magnitude"}) &&
           !mentions(column.heading.stem, {"driv", "input"});
  });
  for (const bool known : {true, false}) {
    if (!at || value || load) break;
    value = first([&](const Column& column) {
      return !hertz(column) && (!known || column.quantity != Quantity::unknown) &&
             !mentions(column.heading.stem, {"period", "driv", "input", "trial"});
    });
  }
  if (at && value) {
    at->scale = hertz(*at);
    if (at->heading.unit.empty() && !mentions(lowered(layout.header[at->index]), {"hz", "rpm"}))
      curve.warnings.push_back(
          {"unit_assumed", text("The frequencies have no unit and are taken as ",
                                at->scale == 1 ? "Hz." : "rad/s.")});
  } else {
    curve.kind = CurveKind::load;
    at = load;
    value = first([](const Column& column) {
      return column.quantity == Quantity::position && column.scale &&
             !mentions(column.heading.stem,
                       {"original", "initial", "natural", "unloaded", "unstretched"});
    });
  }
  if (at && !options.column.empty()) value = columns_to_read(layout, options)[0];
  if (!at || !value ||
      (curve.kind == CurveKind::load && (value->quantity != Quantity::position || !value->scale))) {
    throw NoReadings("curve",
                     layout.at_header(text("the columns are ", listed(layout.header),
                                           ", but a curve needs a frequency and an amplitude, or a "
                                           "load and a length with their units")));
  }
  return {*at, *value};
}

/// \throws BadInput
inline Curve read_curve_table(DelimitedText table, const ReadOptions& options) {
  Layout layout = read_header(table);
  Curve curve;
  const auto [at, value] = curve_columns(layout, options, curve);
  curve.name = value.index < layout.header.size() ? layout.header[value.index] : "";
  if (value.scale) curve.unit = names::si_unit.at(static_cast<std::size_t>(value.quantity));
  layout.sources = {{.stem = "", .axes = {value.index}, .time = at.index}};
  layout.numbered = table.separator() != ',';
  layout.ragged = true;
  const std::vector<Readings> readings = read_rows(table, layout, curve.warnings);
  for (const Readings::Row& row : readings[0].rows) {
    const double reading =
        value.heading.unit == "db" ? std::pow(10, row.values[0] / 20) : row.values[0];
    const CurvePoint& point = curve.points.emplace_back(
        CurvePoint{row.time * *at.scale, reading * value.scale.value_or(1)});
    if (!(std::abs(point.at) + std::abs(point.value) < 1e100))
      throw BadInput("file", text("line ", row.line, ": its numbers are beyond any measurement"));
  }
  return curve;
}

}  // namespace hooke::recording::detail
