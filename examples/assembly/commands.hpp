#pragma once

#include <hooke/assembly.hpp>

#include "assembly/assembly_file.hpp"
#include "common/program.hpp"
#include "common/report.hpp"

namespace rigs {

/// The file that a command names, with its `--set` changes and the flags of its run.
AssemblyFile file_of(const common::Arguments& arguments);

inline hooke::assembly::Model model_of(const AssemblyFile& file) {
  return file.locating([&] { return hooke::assembly::Model(file.assembly); });
}

/// States what stands for each coil, under `coils` in the JSON, which may hold more of each.
void add_cuts(common::Report& report, const hooke::assembly::Assembly& rig,
              nlohmann::ordered_json coils = nlohmann::ordered_json::object());

/// The rotation vector from one attitude to another, rad. Of those that differ by whole double
/// turns, it is the nearest to `near`.
inline hooke::Vec3<> turn_of(const hooke::Quat<>& attitude, const hooke::Quat<>& from,
                             const hooke::Vec3<>& near = {}) {
  const hooke::Quat<> q = attitude * conjugate(from);
  const hooke::Vec3<> part{q.x, q.y, q.z};
  if (norm(part) == 0) return part;
  const double before = dot(near, normalised(part));
  return (before + std::remainder(2 * std::atan2(norm(part), q.w) - before, 4 * hooke::pi)) *
         normalised(part);
}

void modes_command(const common::Arguments& arguments);
void response_command(const common::Arguments& arguments);
void simulate_command(const common::Arguments& arguments);

}  // namespace rigs
