#pragma once

#include <hooke/analysis/sweep.hpp>

#include "assembly/assembly_file.hpp"
#include "common/program.hpp"

namespace rigs {

/// One number of an assembly's file: `spring.absorber.stiffness`, or one of a list, as in
/// `body.bob.position.z` and `joint.elbow.limits.2`.
struct FileKey : common::Quantity {
  std::string name;
  std::string in_file;    ///< The name without its component
  std::size_t place = 0;  ///< In the list, if it is part of one
};

/// Throws hooke::BadInput, under `flag`, unless the file has such a number or could have it.
FileKey key_of(const AssemblyFile& file, const std::string& name, std::string_view flag);

/// The changes that give each key its value, in SI.
hooke::Settings changes_of(std::span<const FileKey> keys, std::span<const double> values);

/// A file, some of whose numbers are varied.
struct VariedFile {
  AssemblyFile file;
  std::vector<FileKey> keys;  ///< One for each axis
  hooke::Grid grid;

  /// The file with a value for each key. Any thread may call it. Throws hooke::BadInput.
  [[nodiscard]] AssemblyFile at(std::span<const double> values) const {
    return file.with(changes_of(keys, values));
  }
};

/// Reads every `--vary`. Throws hooke::BadInput, also if the grid leaves a key's valid range.
VariedFile varied(AssemblyFile file, const common::Arguments& arguments);

}  // namespace rigs
