#pragma once

#include <hooke/assembly.hpp>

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

/// States what stands for each coil, under `coils` in the JSON, which may hold more of each.
void add_cuts(common::Report& report, const hooke::assembly::Assembly& rig,
              nlohmann::ordered_json coils = nlohmann::ordered_json::object());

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
void modes_command(const common::Arguments& arguments);
void response_command(const common::Arguments& arguments);
void simulate_command(const common::Arguments& arguments);
void sweep_command(const common::Arguments& arguments);

}  // namespace rigs
