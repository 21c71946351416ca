#pragma once

#include <filesystem>
#include <hooke/recording/read_options.hpp>

#include "assembly/assembly_file.hpp"

namespace rigs {

/// Times that have no unit are in seconds, as every bare number of an assembly is SI.
hooke::recording::Dataset dataset_at(const std::filesystem::path& path,
                                     hooke::recording::ReadOptions options);

/// Reads records from beside an assembly's file, and adds what the reader assumed to `warnings`.
RecordReader records_beside(const std::filesystem::path& assembly,
                            std::vector<hooke::Warning>& warnings);

}  // namespace rigs
