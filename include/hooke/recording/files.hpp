#pragma once

/// \file
/// Opens text, zips, unzipped folders, workbooks and Sensor Logger's JSON.
///
/// These functions alone are compiled: link the CMake target `hooke::readers`.

#include <filesystem>
#include <hooke/recording/read_options.hpp>
#include <hooke/recording/trace.hpp>

namespace hooke::recording {

/// Is called with each file before it is read, and may throw to stop the reading.
using FileObserver = std::function<void(const std::filesystem::path&)>;

/// The motion sensors of one export. \throws BadInput, naming the file.
Recording open_recording(const std::filesystem::path& path, const ReadOptions& options = {},
                         const FileObserver& observer = {});

/// Whatever one export holds. \throws BadInput, naming the file.
Dataset open_dataset(const std::filesystem::path& path, const ReadOptions& options = {},
                     const FileObserver& observer = {});

/// The exports in a folder and its subfolders, in order of name. A file, or a folder that is one
/// unzipped export, gives itself. \throws BadInput past 10,000.
std::vector<std::filesystem::path> find_exports(const std::filesystem::path& path);

}  // namespace hooke::recording
