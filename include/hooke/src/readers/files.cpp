// Finds the exports in a folder, and the tables of one.

#include <fstream>
#include <hooke/src/readers/tables.hpp>

namespace hooke::detail {
namespace {

namespace fs = std::filesystem;

/// The files and folders in a folder, in order, without those that a system hides or links to
/// folders.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> all;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX" ||
        name == "Metadata.csv")
      continue;
    if (entry.is_regular_file() || (entry.is_directory() && !entry.is_symlink()))
      all.push_back(entry.path());
  }
  std::ranges::sort(all);
  return all;
}

/// Gathers the tables of one export.
struct Opener {
  const std::function<void(const fs::path&)>* observer;
  Parts tables{};

  /// A file's kind is told by its first bytes, because names get changed.
  void add_file(const fs::path& path) {
    const std::string bytes = bytes_of(path);
    if (is_project(path)) throw project_file();
    if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) {
      add_zip(bytes, tables);
    } else if (add_unzipped(bytes, tables)) {
      add_metadata(path.parent_path());
    }
  }

  /// Its text tables, or else the one workbook, zip or folder that it wraps.
  void add_folder(const fs::path& folder) {
    if (fs::exists(folder / "meta/state.csv")) throw not_an_export();
    const std::vector<fs::path> entries = entries_of(folder);
    for (const fs::path& path : entries) {
      if (is_text_table(path) && fs::is_regular_file(path))
        tables.add(path.filename().string(), to_utf8(bytes_of(path)));
    }
    if (tables.all.empty() && entries.size() == 1) {
      fs::is_directory(entries[0]) ? add_folder(entries[0]) : add_file(entries[0]);
    } else {
      add_metadata(folder);
    }
  }

  [[nodiscard]] std::string bytes_of(const fs::path& path) const {
    if (*observer) (*observer)(path);
    if (fs::is_regular_file(path)) tables.require_room(fs::file_size(path));
    std::ifstream file(path, std::ios::binary);
    if (!file)
      throw BadInput("file", "it cannot be read: " + std::generic_category().message(errno));
    return read_all(file);
  }

  /// What an app leaves beside its sensors' tables.
  void add_metadata(const fs::path& folder) {
    for (const char* name : {"meta/time.csv", "Metadata.csv"}) {
      if (fs::is_regular_file(folder / name)) tables.add(name, to_utf8(bytes_of(folder / name)));
    }
  }
};

/// An unzipped export has the app's metadata, or only tables that are named after sensors.
bool is_one_export(const fs::path& folder, const std::vector<fs::path>& entries) {
  if (fs::is_regular_file(folder / "meta/time.csv") ||
      fs::is_regular_file(folder / "meta/device.csv"))
    return true;
  const auto of_sensor = [](const fs::path& path) {
    const std::string name = squeezed(path.stem().string());
    return is_text_table(path) &&
           (is_sensor_loggers_own(name) ||
            is_among(name, {"linearacceleration", "linearaccelerometer", "magnetometer"}));
  };
  return fs::is_regular_file(folder / "Metadata.csv")
             ? std::ranges::any_of(entries, of_sensor)
             : !entries.empty() && std::ranges::all_of(entries, of_sensor);
}

void add_exports(const fs::path& folder, std::vector<fs::path>& found) {
  const std::vector<fs::path> entries = entries_of(folder);
  if (is_one_export(folder, entries)) {
    found.push_back(folder);
    return;
  }
  for (const fs::path& path : entries) {
    if (fs::is_directory(path)) {
      try {
        add_exports(path, found);
      } catch (const fs::filesystem_error&) {
        found.push_back(path);  // Opening it says why it cannot be read, and spoils no other.
      }
    } else if (is_text_table(path) ||
               is_among(lowered(path.extension().string()),
                        {".zip", ".xlsx", ".xls", ".json", ".dat", ".trc", ".phyphox"})) {
      found.push_back(path);
    }
    if (found.size() > 10'000)
      throw BadInput("file", "it holds more than the limit of 10,000 files");
  }
}

}  // namespace

std::vector<Part> tables_at(const fs::path& path,
                            const std::function<void(const fs::path&)>& observer) {
  Opener opener{&observer};
  fs::is_directory(path) ? opener.add_folder(path) : opener.add_file(path);
  return std::move(opener.tables.all);
}

std::vector<fs::path> exports_at(const fs::path& path) {
  std::vector<fs::path> found;
  std::error_code unreadable;
  is_directory(path, unreadable) ? add_exports(path, found) : found.push_back(path);
  return found;
}

}  // namespace hooke::detail
