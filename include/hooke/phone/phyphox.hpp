#pragma once

/// \file
/// A run as the phyphox app would export it: one sensor, with commas and decimal points.

#include <hooke/phone/sample.hpp>
#include <hooke/recording/dataset.hpp>
#include <ostream>

namespace hooke::phone {

/// Writes the header at once, and a row for each call. It can be the observer of `simulate`.
class PhyphoxExport {
 public:
  /// The stream must outlive this.
  explicit PhyphoxExport(std::ostream& out,
                         recording::Sensor sensor = recording::Sensor::accelerometer)
      : out_(&out), sensor_(sensor) {
    constexpr std::array titles{"Acceleration", "Linear Acceleration", "Gyroscope"};
    const bool gyroscope = sensor == recording::Sensor::gyroscope;
    const char* const unit = gyroscope ? " (rad/s)\"" : " (m/s^2)\"";
    out << "\"Time (s)\"";
    for (const char axis : {'x', 'y', 'z'}) {
      out << ",\"" << titles.at(static_cast<std::size_t>(sensor)) << ' ' << axis << unit;
    }
    out << (gyroscope ? ",\"Absolute" : ",\"Absolute acceleration") << unit << '\n';
  }

  void operator()(const Sample& sample) {
    const std::array readings{sample.accelerometer, sample.linear_acceleration, sample.gyroscope};
    const Vec3<>& reading = readings.at(static_cast<std::size_t>(sensor_));
    *out_ << number(sample.time);
    for (const double value : {reading.x, reading.y, reading.z, norm(reading)}) {
      *out_ << ',' << number(value);
    }
    *out_ << '\n';
  }

 private:
  /// Ten digits and a bare exponent: 1.234567890E-2.
  static std::string number(double value) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const end =
        std::to_chars(first, first + 32, value + 0.0, std::chars_format::scientific, 9).ptr;
    char* const mark = std::find(first, end, 'e');
    if (mark == end) return "NaN";
    return std::string(first, mark) + 'E' + std::to_string(std::stoi(std::string(mark + 1, end)));
  }

  std::ostream* out_;
  recording::Sensor sensor_;
};

}  // namespace hooke::phone
