// Any text is refused, or gives finite readings at rising times. The last byte picks the options.

#include <hooke/phone/read_recording.hpp>

#include "require.hpp"

namespace {

hooke::phone::ReadOptions options_from(unsigned bits) {
  using Options = hooke::phone::ReadOptions;
  Options options;
  if (bits < 128) return options;
  if ((bits & 3U) != 3) options.sensor = static_cast<hooke::phone::Sensor>(bits & 3U);
  if ((bits & 4U) != 0) options.decimal = Options::Decimal::comma;
  if ((bits & 8U) != 0) options.separator = Options::Separator::comma;
  if ((bits & 16U) != 0) options.time_column = 1;
  if ((bits & 32U) != 0) options.y_column = 3;
  if ((bits & 64U) != 0) options.name = "Accelerometer.csv";
  return options;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  std::istringstream in(fuzz::as_text(data, size - 1));
  hooke::phone::Recording recording;
  try {
    recording = hooke::phone::read_recording(in, options_from(data[size - 1]));
  } catch (const hooke::BadInput&) {
    return 0;
  }
  fuzz::require(!recording.channels.empty());
  for (const auto& [sensor, times, values, axes] : recording.channels) {
    fuzz::require(times.size() >= 2 && times.size() == values.size());
    fuzz::require(std::ranges::adjacent_find(times, std::greater_equal()) == times.end());
    for (const double time : times) fuzz::require(std::isfinite(time));
    for (const hooke::Vec3<>& value : values) fuzz::require(std::isfinite(norm(value)));
  }
  return 0;
}
