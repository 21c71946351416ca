#pragma once

/// \file
/// Opens text in any of the three encodings, zips, unzipped folders, workbooks and Sensor Logger's
/// JSON. Link the CMake target `hooke::readers`.

#include <filesystem>
#include <hooke/recording/read.hpp>

// These two know nothing of Eigen, or of the reader of tables. So one build of them serves a
// program with or without `HOOKE_COMPILED`, and with any instruction set.
namespace hooke::detail {
std::vector<Part> tables_at(const std::filesystem::path& path,
                            const std::function<void(const std::filesystem::path&)>& observer);
std::vector<std::filesystem::path> exports_at(const std::filesystem::path& path);
}  // namespace hooke::detail

namespace hooke::recording {

/// Is called with each file before it is read, and may throw to stop the reading.
using FileObserver = std::function<void(const std::filesystem::path&)>;

namespace detail {

/// Runs `work`, and names the path in any refusal.
template <class Work>
auto naming(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const BadInput& error) {
    throw BadInput(error.key(), path.string() + ": " + error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    throw BadInput("file", path.string() + ": it cannot be read: " + error.code().message());
  }
}

template <class Read>
auto open(const std::filesystem::path& path, ReadOptions options, const FileObserver& observer,
          const Read& read) {
  if (validated(options).name.empty()) options.name = path.stem().string();
  return naming(path, [&] { return read(tables_at(path, observer), options); });
}

}  // namespace detail

/// The motion sensors of one export. \throws BadInput, naming the file.
inline Recording open_recording(const std::filesystem::path& path, const ReadOptions& options = {},
                                const FileObserver& observer = {}) {
  return detail::open(path, options, observer, detail::read_sensors);
}

/// Whatever one export holds. \throws BadInput, naming the file.
inline Dataset open_dataset(const std::filesystem::path& path, const ReadOptions& options = {},
                            const FileObserver& observer = {}) {
  return detail::open(path, options, observer, detail::read_tables);
}

/// The curve that a table with no time holds. \throws BadInput, naming the file.
inline Curve open_curve(const std::filesystem::path& path, const ReadOptions& options = {},
                        const FileObserver& observer = {}) {
  return detail::open(path, options, observer, detail::read_points);
}

/// The exports in a folder and its subfolders, in order of name. A file, or a folder that is one
/// unzipped export, gives itself. \throws BadInput past 10,000.
inline std::vector<std::filesystem::path> find_exports(const std::filesystem::path& path) {
  return detail::naming(path, [&] { return detail::exports_at(path); });
}

}  // namespace hooke::recording
