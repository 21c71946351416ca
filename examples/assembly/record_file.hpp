#pragma once

#include <filesystem>

#include "assembly/assembly_file.hpp"

namespace rigs {

/// Reads records from beside an assembly's file, and adds what the reader assumed to `warnings`.
RecordReader records_beside(const std::filesystem::path& assembly,
                            std::vector<hooke::Warning>& warnings);

}  // namespace rigs
