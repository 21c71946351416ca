#pragma once

#include <hooke/assembly.hpp>

#include "assembly/assembly_file.hpp"
#include "common/program.hpp"

namespace rigs {

/// The file that a command names, with its `--set` changes and the flags of its run.
AssemblyFile file_of(const common::Arguments& arguments);

inline hooke::assembly::Model model_of(const AssemblyFile& file) {
  return file.locating([&] { return hooke::assembly::Model(file.assembly); });
}

/// The rotation vector from a body's attitude as drawn, of up to a whole turn. rad
inline hooke::Vec3<> turn_of(const hooke::Quat<>& attitude, const hooke::Quat<>& drawn) {
  const hooke::Quat<> q = attitude * conjugate(drawn);
  const hooke::Vec3<> axis{q.x, q.y, q.z};
  return norm(axis) > 0 ? 2 * std::atan2(norm(axis), q.w) * normalised(axis) : axis;
}

void modes_command(const common::Arguments& arguments);
void simulate_command(const common::Arguments& arguments);

}  // namespace rigs
