// Any text is refused, or gives finite readings at rising times. The last byte picks the options.

#include <hooke/recording/read.hpp>
#include <sstream>

#include "require.hpp"

namespace {

hooke::recording::ReadOptions options_from(unsigned bits) {
  using Options = hooke::recording::ReadOptions;
  Options options;
  if (bits < 128) {
    if ((bits & 3U) == 1) options.column = (bits & 4U) != 0 ? "x" : "2";
    if ((bits & 24U) == 16) options.run = 2;
    if ((bits & 96U) == 64) options.sample_rate = 10;
    return options;
  }
  if ((bits & 3U) != 3) options.sensor = static_cast<hooke::recording::Sensor>(bits & 3U);
  if ((bits & 4U) != 0) options.decimal = Options::Decimal::comma;
  if ((bits & 8U) != 0) options.separator = Options::Separator::comma;
  if ((bits & 16U) != 0) options.time_column = 1;
  if ((bits & 32U) != 0) options.y_column = 3;
  if ((bits & 64U) != 0) options.name = "Accelerometer.csv";
  return options;
}

void check_times(const std::vector<double>& times, std::size_t values) {
  fuzz::require(times.size() >= 2 && times.size() == values);
  fuzz::require(std::ranges::adjacent_find(times, std::greater_equal()) == times.end());
  for (const double time : times) fuzz::require(std::isfinite(time));
}

void check(const hooke::recording::Recording& recording) {
  fuzz::require(!recording.channels.empty());
  for (const hooke::recording::Channel& channel : recording.channels) {
    check_times(channel.times, channel.values.size());
    for (const hooke::Vec3<>& value : channel.values) fuzz::require(std::isfinite(norm(value)));
  }
}

void check(const hooke::recording::Dataset& dataset) {
  for (const hooke::recording::Recording& recording : recordings_of(dataset)) check(recording);
  for (const hooke::recording::Trace& trace : dataset.traces) {
    check_times(trace.times, trace.values.size());
    for (const double value : trace.values) fuzz::require(std::isfinite(value));
  }
}

void check(const hooke::recording::Curve& curve) {
  for (const hooke::recording::CurvePoint& point : curve.points)
    fuzz::require(std::isfinite(point.at) && std::isfinite(point.value));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  for (const int reader : {0, 1, 2}) {
    std::istringstream in(fuzz::as_text(data, size - 1));
    const hooke::recording::ReadOptions options = options_from(data[size - 1]);
    try {
      if (reader == 0) check(hooke::recording::read_recording(in, options));
      if (reader == 1) check(hooke::recording::read_dataset(in, options));
      if (reader == 2) check(hooke::recording::read_curve(in, options));
    } catch (const hooke::BadInput& error) {
      fuzz::require(!error.key().empty());
    }
  }
  return 0;
}
