// Prints docs/parameters.md from the library's parameter tables.

#include <hooke/assembly/parts.hpp>
#include <hooke/coil/design.hpp>
#include <hooke/io/settings.hpp>
#include <hooke/mobile/model.hpp>
#include <hooke/models/spherical_pendulum.hpp>
#include <hooke/models/spring_chain.hpp>
#include <hooke/models/sprung_joint.hpp>
#include <hooke/phone/setup.hpp>
#include <hooke/recording/measurement.hpp>
#include <hooke/recording/read_options.hpp>
#include <iostream>

namespace {

using namespace hooke;

/// An angle that is round in degrees is shown in degrees.
std::string number(double value, std::string_view unit) {
  const double angle = value / degrees(1);
  if (unit != "rad" || value == 0 || std::abs(std::remainder(angle, 1e-4)) > 1e-10)
    return format_number(value);
  return format_number(std::round(angle * 1e4) / 1e4) + "°";
}

std::string range(const Range& range, std::string_view unit) {
  return (range.excludes_low ? "above " : "") + number(range.low, unit) +
         (range.excludes_low ? ", to " : " to ") + number(range.high, unit);
}

/// A default that its own range refuses is no default.
template <class Owner>
std::string default_of(const Parameter<Owner>& row) {
  const std::optional<double> value = row.value.get(Owner{});
  if (!value) return "";
  if (!row.valid.contains(*value)) return "required";
  if (row.choices.empty()) return number(*value, row.unit);
  return "`" + std::string(row.choices[static_cast<std::size_t>(*value)]) + "`";
}

template <class Owner>
void table(std::string_view title, std::string_view type, std::string_view note = "") {
  std::cout << "\n### " << title << "\n\n`hooke::" << type << "`." << (note.empty() ? "" : " ")
            << note << "\n\n| Key | Unit | Default | Valid | Suggested | Meaning |\n"
            << "|---|---|---|---|---|---|\n";
  for (const Parameter<Owner>& row : parameters<Owner>) {
    std::string valid;
    for (const std::string_view name : row.choices)
      valid.append(valid.empty() ? "`" : ", `").append(name).append("`");
    const bool is_number = row.choices.empty();
    std::cout << "| `" << row.key << "` | " << row.unit << " | " << default_of(row) << " | "
              << (is_number ? range(row.valid, row.unit) : valid) << " | "
              << (is_number ? range(row.suggested, row.unit) : "") << " | " << row.help << " |\n";
  }
}

void chapter(std::string_view title, std::string_view words) {
  std::cout << "\n## " << title << "\n\n" << words << '\n';
}

}  // namespace

int main() {
  std::cout << R"(# Parameters

`hooke-parameters` prints this page from the library's tables; see [Contributing](contributing.md#docs).

A key is a member of a struct in C++, a key in a [file or link](formats.md), and, with hyphens for its
underscores, a flag. In C++ a number is in the unit given here. Elsewhere a bare number is too, and
another unit may follow it: `177g`, `"4 cm"`, `2deg`, `2°`, `200GPa`, `0.5in`, `12lbf`.

A value outside the valid range is refused. The suggested range is what a slider offers. A key with an
empty default is optional.
)";
  chapter("Every run", "[Steps and accuracy](accuracy.md) explains these.");
  table<RunOptions>("Run", "RunOptions",
                    "The integrator is `auto` by default, but not in a sweep or a search of the "
                    "phone. Some programs have a duration and a rate of their own, which `--help` "
                    "shows.");

  chapter("The phone", "[The phone's physics](phone-physics.md) gives the frames and equations.");
  table<phone::Setup>("Setup", "phone::Setup", "In C++, `chart1` is the member `chart`.");
  table<phone::Rig>("Rig", "phone::Rig",
                    "Only the elastic model reads `segments`. Only it and the light model read the "
                    "keys after that, up to `turns`.");
  table<phone::Start>("Start", "phone::Start",
                      "Any of `dx`, `dy` and `dz` replaces `stretch`, `alpha` and `beta`.");
  table<recording::ReadOptions>(
      "Reading a recording", "recording::ReadOptions",
      "Each is [found from the file](recording-formats.md) unless given.");

  chapter(
      "Assemblies",
      "[Assembly files](hooke-assembly.md#the-file) adds the keys that hold vectors and names.");
  table<assembly::Anchor>("Anchor", "assembly::Anchor");
  table<assembly::Body>("Body", "assembly::Body");
  table<Coil>("Coil", "Coil", "A `profile` replaces `turns`, `coil_diameter` and `free_length`.");
  table<assembly::CoilSpring>("Coil in an assembly", "assembly::CoilSpring");
  table<assembly::Spring>("Massless spring", "assembly::Spring");
  table<assembly::Joint>("Joint", "assembly::Joint");
  table<assembly::Force>("Force", "assembly::Force");

  chapter("A spring by itself", "[hooke-spring](hooke-spring.md) takes these, and a coil's keys.");
  table<SpringDesign>("Design of a spring", "SpringDesign");

  chapter("Measuring",
          "[hooke-measure](hooke-measure.md) takes these, and the keys for reading a recording.");
  table<recording::MeasureOptions>("Measurement", "recording::MeasureOptions");

  chapter("The spring chain", "See [its equations](spring-chain.md).");
  table<ChainRig>("Chain", "ChainRig");
  table<ChainStart>("Chain's start", "ChainStart");

  chapter("The spherical pendulum", "See [its equations](spherical-pendulum.md).");
  table<SphericalRig>("Pendulum", "SphericalRig");
  table<SphericalStart>("Pendulum's start", "SphericalStart");

  chapter("The sprung joint", "See [its equations](sprung-joint.md).");
  table<PrismaticRig>("Slide", "PrismaticRig");
  table<PrismaticStart>("Slide's start", "PrismaticStart");
  table<RevoluteRig>("Hinge", "RevoluteRig");
  table<RevoluteStart>("Hinge's start", "RevoluteStart");

  chapter("The mobile",
          "[Mobile files](formats.md#mobile-files) says where each key goes, and adds the keys\n"
          "that hold names and colours.");
  table<mobile::Room>("Room", "mobile::Room");
  table<mobile::Start>("Mobile's start", "mobile::Start");
  table<mobile::Part>("Part", "mobile::Part", "An arm or a piece, with the cord above it.");
  table<mobile::Arm>("Arm", "mobile::Arm");
  table<mobile::Piece>("Piece", "mobile::Piece");
  table<mobile::Object>("Object", "mobile::Object");
  table<mobile::Stock>("Stock", "mobile::Stock");
  table<mobile::CordStock>("Cord", "mobile::CordStock");
}
