// The `inspect` command.

#include <hooke/recording/measure.hpp>
#include <iomanip>

#include "phone/commands.hpp"
#include "phone/recording_commands.hpp"

namespace app {
namespace {

std::string cause_of(const recording::LabelledLine& line) {
  return std::string(recording::names::line_kind.at(static_cast<std::size_t>(line.kind)));
}

const recording::Channel& channel_of(const recording::Recording& recorded,
                                     const recording::Inspection& found) {
  return *std::ranges::find(recorded.channels, found.sensor, &recording::Channel::sensor);
}

bool is_in_si(const recording::Channel& channel) { return channel.assumed_scale.value_or(1) == 1; }

std::string unit_of(const recording::Channel& channel) {
  return reading_unit(channel.sensor) + (is_in_si(channel) ? "" : ", guessed");
}

common::Panel readings_panel(const recording::Channel& channel,
                             const recording::Inspection& found) {
  common::Panel panel{.title = "The readings",
                      .x_label = "time (s)",
                      .y_label = sensor_name(channel.sensor) + " (" + unit_of(channel) + ")"};
  for (int axis = 0; axis < 3; ++axis) {
    if (!channel.axes.at(static_cast<std::size_t>(axis))) continue;
    panel.series.push_back(curve(axis_name(axis), channel.times,
                                 [&](std::size_t i) { return channel.values[i][axis]; }));
  }
  if (found.motion) panel.bands.push_back({found.window.from, found.window.to, "window"});
  return panel;
}

common::Panel spectrum_panel(const recording::Channel& part, const recording::Inspection& found) {
  common::Panel panel{.title = "The window's spectrum",
                      .x_label = "frequency (Hz)",
                      .y_label = "amplitude (dB over 1 " + unit_of(part) + ")"};
  double highest = found.motion ? 4 * found.motion->frequency() : found.sampling.rate;
  for (const recording::LabelledLine& line : found.lines) {
    highest = std::max(highest, 1.15 * line.frequency);
    const auto stronger = std::ranges::count_if(
        found.lines,
        [&](const recording::LabelledLine& other) { return other.amplitude > line.amplitude; });
    if (stronger < 7) panel.marks.push_back({line.frequency, cause_of(line)});
  }
  std::vector<std::pair<int, hooke::Spectrum>> spectra;
  double floor = 1e-9;
  for (int axis = 0; axis < 3; ++axis) {
    if (!part.axes.at(static_cast<std::size_t>(axis))) continue;
    spectra.emplace_back(axis, hooke::spectrum(part.times, component(part, axis)));
    floor = std::max(floor, 1e-4 * std::ranges::max(spectra.back().second.amplitudes));
  }
  for (const auto& [axis, spectrum] : spectra) {
    common::Trace trace;
    for (std::size_t i = 0; i < spectrum.amplitudes.size(); ++i) {
      const double frequency = static_cast<double>(i) * spectrum.spacing;
      if (frequency > highest) break;
      trace.add(frequency, 20 * std::log10(std::max(spectrum.amplitudes[i], floor)));
    }
    panel.series.push_back({axis_name(axis), trace.points()});
  }
  return panel;
}

common::Figure inspection_figure(const std::string& name, const recording::Recording& recorded,
                                 const recording::Inspection& found) {
  const recording::Channel& channel = channel_of(recorded, found);
  common::Figure figure{name, "no free oscillation", {readings_panel(channel, found)}};
  for (const double pause : recorded.pauses) figure.panels[0].marks.push_back({pause, "pause"});
  if (found.motion) {
    figure.subtitle = common::shown(found.motion->frequency(), "Hz") + " on " +
                      axis_name(found.motion->tone.axis) + ", decaying at " +
                      common::shown(found.motion->decay(), "1/s");
  }
  if (const recording::Channel part = cut(channel, found.window); part.times.size() >= 8)
    figure.panels.push_back(spectrum_panel(part, found));
  return figure;
}

void add_sampling(common::Report& report, const recording::Inspection& found) {
  const recording::Sampling& sampling = found.sampling;
  const bool gravity = found.sensor == recording::Sensor::accelerometer;
  report.add_json("sensor", sensor_name(found.sensor), sensor_name(found.sensor),
                  "what the rows below describe");
  report.add_json("has_gravity", gravity, gravity ? "yes" : "no",
                  "whether its readings include gravity");
  report.add_json("rows", sampling.rows, std::to_string(sampling.rows), "readings");
  report.add("rate", sampling.rate, "Hz", "readings a second, leaving out gaps");
  nlohmann::ordered_json gaps = nlohmann::ordered_json::array();
  for (const recording::Window& gap : sampling.gaps) gaps.push_back({gap.from, gap.to});
  report.add_json("gaps", gaps, std::to_string(gaps.size()), "intervals over five times the usual");
  const auto [x, y, z] = sampling.clipped;
  report.add_json("clipped", {{"x", x}, {"y", y}, {"z", z}}, std::to_string(x + y + z),
                  "readings at the end of the sensor's range");
}

void add_hanging(common::Report& report, const recording::Inspection& found) {
  if (found.up) {
    const hooke::Vec3<>& up = *found.up;
    const double tilt =
        std::acos(std::min(1.0, std::max({std::abs(up.x), std::abs(up.y), std::abs(up.z)})));
    const std::string words(recording::posture(up));
    report.add_json("hanging", words, words,
                    common::text("tilted by ", std::lround(tilt / hooke::degrees(1)), "°"));
    report.add_json("up", {up.x, up.y, up.z});
    return;
  }
  if (found.motion && !found.motion->swing && found.sensor != recording::Sensor::gyroscope) {
    const std::string words = axis_name(found.motion->tone.axis) + " vertical";
    report.add_json("hanging", words, words,
                    "if this is a bounce; only gravity would show which end is up");
  } else {
    report.add_json("hanging", nullptr, "unknown", "it takes gravity on three axes to tell");
  }
  report.add_json("up", nullptr);
}

void add_motion(common::Report& report, const recording::Inspection& found, bool in_si) {
  if (!found.motion) {
    for (const char* key :
         {"window", "axis", "frequency", "decay", "amplitude", "swing", "pendulum"})
      report.add_json(key, nullptr);
    return;
  }
  const recording::MainMotion& motion = *found.motion;
  const std::string axis = axis_name(motion.tone.axis);
  add_window(report, found.window, "what the rows below are taken from");
  report.add_json("axis", axis, axis, "where the main motion shows best");
  report.add("frequency", motion.frequency(), "Hz",
             motion.swing ? "of the swing, or other motion across the line" : "of the main motion");
  report.add("decay", motion.decay(), "1/s", "of its amplitude");
  report.add("amplitude", in_si ? std::optional(motion.tone.sine.amplitude) : std::nullopt,
             reading_unit(found.sensor), "at the window's start");
  report.add_json("swing", motion.swing);
  report.add_json("pendulum", found.pendulum, found.pendulum ? "yes" : "",
                  "no bounce shows; hooke-measure gives its period, Q and g");
}

void add_stretches(common::Report& report, const recording::Inspection& found) {
  nlohmann::ordered_json all = nlohmann::ordered_json::array();
  std::string words;
  for (const recording::Stretch& stretch : found.stretches) {
    all.push_back(
        {{"kind", kind_name(stretch.kind)}, {"window", {stretch.window.from, stretch.window.to}}});
    words += (words.empty() ? "" : ", ") + kind_name(stretch.kind) + " to " +
             common::shown(stretch.window.to, "s");
  }
  report.add_json("stretches", all, all.size() > 1 ? std::to_string(all.size()) : "", words);
  nlohmann::ordered_json modes = nlohmann::ordered_json::array();
  for (const recording::Measurement& mode : found.modes) {
    modes.push_back({{"frequency", mode.frequency.value},
                     {"frequency_sigma", mode.frequency.sigma},
                     {"decay", mode.decay.value},
                     {"decay_sigma", mode.decay.sigma},
                     {"driven", mode.driven}});
    if (found.modes.size() == 1 && !mode.driven) continue;
    report.add_row(mode.driven ? "driven" : common::text("mode ", mode.mode),
                   with_sigma(mode.frequency.value, mode.frequency.sigma, "Hz"),
                   "decaying at " + with_sigma(mode.decay.value, mode.decay.sigma, "1/s"));
  }
  report.add_json("modes", modes);
}

nlohmann::ordered_json lines_json(const std::vector<recording::LabelledLine>& lines) {
  nlohmann::ordered_json all = nlohmann::ordered_json::array();
  for (const recording::LabelledLine& line : lines) {
    all.push_back({{"frequency", line.frequency},
                   {"amplitude", line.amplitude},
                   {"axis", axis_name(line.axis)},
                   {"kind", cause_of(line)},
                   {"origin", line.origin}});
  }
  return all;
}

void write_lines(std::ostream& out, const recording::Inspection& found) {
  if (found.lines.empty()) return;
  out << "\nline (Hz)  amplitude  axis  kind\n" << std::right << std::fixed << std::setprecision(3);
  for (const recording::LabelledLine& line : found.lines) {
    out << std::setw(9) << line.frequency << std::setw(11) << line.amplitude << "  "
        << axis_name(line.axis) << "     " << cause_of(line) << (line.origin.empty() ? "" : ", ")
        << line.origin << '\n';
  }
}

}  // namespace

void inspect(const common::Arguments& arguments) {
  const std::string path = recording_paths(arguments).front();
  const recording::InspectOptions options{arguments.quantity("from", "s"),
                                          arguments.quantity("to", "s")};
  common::Destinations out(arguments);
  recording::ReadOptions reading = read_options(arguments);
  reading.any_unit = true;
  const recording::Recording recorded =
      with_flags([&] { return open_recording(path, reading, common::note_input); });
  recording::Inspection found = recording::inspect(recorded, options);
  name_flags(found.warnings);

  common::Report report;
  report.add_warnings(found.warnings);
  add_sampling(report, found);
  report.add_json("pauses", recorded.pauses,
                  recorded.pauses.empty() ? "" : std::to_string(recorded.pauses.size()),
                  "of the clock");
  add_hanging(report, found);
  add_motion(report, found, is_in_si(channel_of(recorded, found)));
  add_stretches(report, found);
  report.add_json("lines", lines_json(found.lines));
  report.write(out.result(), arguments.has("json"));
  if (!arguments.has("json")) write_lines(out.result(), found);
  if (out.wants_plot()) out.draw(inspection_figure(short_name(path), recorded, found));
  out.commit();
}

}  // namespace app
