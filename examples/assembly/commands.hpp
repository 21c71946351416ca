#pragma once

#include <hooke/assembly.hpp>
#include <hooke/assembly/columns.hpp>

#include "assembly/assembly_file.hpp"
#include "common/program.hpp"
#include "common/report.hpp"
#include "common/text.hpp"

namespace rigs {

/// The file that a command names, with its `--set` changes and the flags of its run.
AssemblyFile file_of(const common::Arguments& arguments);

inline hooke::assembly::Model model_of(const AssemblyFile& file) {
  return file.locating([&] { return hooke::assembly::Model(file.assembly); });
}

/// With the library's own choice of cut, which is finer than a run can afford.
inline hooke::assembly::Assembly finely_cut(hooke::assembly::Assembly rig) {
  rig.resolved_modes = hooke::assembly::Assembly().resolved_modes;
  rig.max_wire_turns = hooke::assembly::Assembly().max_wire_turns;
  return rig;
}

/// States what stands for each coil, under `coils` in the JSON, which may hold more of each.
void add_cuts(common::Report& report, const hooke::assembly::Assembly& rig,
              nlohmann::ordered_json coils = nlohmann::ordered_json::object());

/// The names of the anchors' loads, and then of the run's other columns that are `wanted`.
std::vector<std::string> anchors_first(
    const hooke::assembly::Assembly& rig,
    const std::function<bool(const hooke::assembly::Column&)>& wanted);

/// States where each body rests, under `rest` in the JSON, and warns of a coil that has bowed.
void add_rest(common::Report& report, const hooke::assembly::Model& model);

/// Warns of the file's faults, and of any flag of a run, which this command would ignore.
void warn_of_file(common::Report& report, const AssemblyFile& file,
                  const common::Arguments& arguments);

/// The rotation vector from one attitude to another, rad, of at most a whole turn.
inline hooke::Vec3<> turn_of(const hooke::Quat<>& attitude, const hooke::Quat<>& from) {
  const hooke::Quat<> q = attitude * conjugate(from);
  const hooke::Vec3<> part{q.x, q.y, q.z};
  return norm(part) == 0 ? part : 2 * std::atan2(norm(part), q.w) * normalised(part);
}

/// For the axis of a plot.
inline std::string label_of(std::string_view quantity, std::string_view unit) {
  return unit.empty() ? std::string(quantity) : common::text(quantity, " (", unit, ")");
}

std::vector<common::Flag> fit_flags();

void fit_command(const common::Arguments& arguments);
void linearise_command(const common::Arguments& arguments);
void modes_command(const common::Arguments& arguments);
void statics_command(const common::Arguments& arguments);
/// `statics --vary`
void static_path(const AssemblyFile& file, const common::Arguments& arguments);
void response_command(const common::Arguments& arguments);
void simulate_command(const common::Arguments& arguments);
void sweep_command(const common::Arguments& arguments);

}  // namespace rigs
