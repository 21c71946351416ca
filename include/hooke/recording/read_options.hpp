#pragma once

/// \file
/// What to tell the reader of a recording when the file alone leaves a doubt. A message
/// names the option that would settle it by its key, between backquotes.

#include <hooke/core/parameter.hpp>
#include <hooke/recording/dataset.hpp>

namespace hooke::recording {

/// What is left empty is found from the file.
struct ReadOptions {
  enum class Separator : unsigned char { comma, semicolon, tab, space, bar };
  enum class Decimal : unsigned char { point, comma };
  enum class TimeUnit : unsigned char { s, ms, us, ns };
  enum class ReadingUnit : unsigned char { si, g, deg };
  enum class Signs : unsigned char { standard, inverted };

  std::optional<Sensor> sensor{};
  std::optional<Separator> separator{};
  std::optional<Decimal> decimal{};
  std::optional<TimeUnit> time_unit{};
  std::optional<ReadingUnit> reading_unit{};
  std::optional<Signs> signs{};
  std::optional<int> time_column{};  ///< Columns count from 1.
  std::optional<int> x_column{};
  std::optional<int> y_column{};
  std::optional<int> z_column{};
  std::string name{};        ///< Of the file. Some apps name the sensor nowhere else.
  std::optional<int> run{};  ///< Of several in one table; by default, `read_recording` takes one.
  std::optional<double>
      sample_rate{};              ///< Hz. The rows are this evenly spaced, whatever their times.
  std::optional<double> scale{};  ///< The SI value of a reading of 1, as for raw counts
  std::string column{};           ///< The one column to read, by its heading or its number
  /// Accepts readings whose unit is in doubt, with a warning and `Channel::assumed_scale`.
  bool any_unit = false;
};

namespace names {
inline constexpr std::array<std::string_view, 5> separator{"comma", "semicolon", "tab", "space",
                                                           "bar"};
inline constexpr std::array<std::string_view, 2> decimal{"point", "comma"};
inline constexpr std::array<std::string_view, 4> time_unit{"s", "ms", "us", "ns"};
inline constexpr std::array<std::string_view, 3> reading_unit{"si", "g", "deg"};
inline constexpr std::array<std::string_view, 2> signs{"standard", "inverted"};
}  // namespace names

}  // namespace hooke::recording

template <>
inline constexpr auto hooke::parameters<hooke::recording::ReadOptions> = [] {
  using Options = recording::ReadOptions;
  namespace names = recording::names;
  constexpr Range columns{1, 1000};
  return std::to_array<Parameter<Options>>({
      {"sensor", member<&Options::sensor>, names::sensor,
       "the sensor to read, or the one that unnamed columns hold"},
      {"separator", member<&Options::separator>, names::separator, "what stands between cells"},
      {"decimal", member<&Options::decimal>, names::decimal, "the decimal mark"},
      {"time_unit", member<&Options::time_unit>, names::time_unit, "the unit of the times"},
      {"reading_unit", member<&Options::reading_unit>, names::reading_unit,
       "the unit of the readings: m/s² or rad/s, multiples of g, or degrees a second"},
      {"signs", member<&Options::signs>, names::signs,
       "inverted if a phone lying face up reads -g along z"},
      {"time_column",
       member<&Options::time_column>,
       "",
       columns,
       {1, 10},
       "the column of times, from 1"},
      {"x_column", member<&Options::x_column>, "", columns, {1, 10}, "the column of x readings"},
      {"y_column", member<&Options::y_column>, "", columns, {1, 10}, "the column of y readings"},
      {"z_column", member<&Options::z_column>, "", columns, {1, 10}, "the column of z readings"},
      {"run",
       member<&Options::run>,
       "",
       {1, 1e6},
       {1, 10},
       "the run to read, of several in a file"},
      {"sample_rate",
       member<&Options::sample_rate>,
       "Hz",
       {1e-6, 1e9},
       {10, 1000},
       "rows a second, in place of a column of times"},
      {"scale",
       member<&Options::scale>,
       "",
       {1e-30, 1e30},
       {1e-4, 1},
       "the SI value of a reading of 1, such as metres a pixel or m/s² a count"},
  });
}();
