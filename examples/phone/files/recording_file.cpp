#include "phone/files/recording_file.hpp"

#include <fstream>
#include <hooke/io/detail/delimited_text.hpp>

#include "phone/files/recording_export.hpp"

namespace app {
namespace {

namespace fs = std::filesystem;

std::string bytes_of(const fs::path& path, const Parts& tables) {
  if (fs::is_regular_file(path)) tables.require_room(fs::file_size(path));
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw hooke::BadInput("file", "it cannot be read: " + std::generic_category().message(errno));
  }
  return hooke::detail::read_all(file);
}

/// What an app leaves beside its sensors' tables.
void add_metadata(const fs::path& folder, Parts& tables) {
  for (const char* name : {"meta/time.csv", "Metadata.csv"}) {
    if (fs::is_regular_file(folder / name)) tables.add(name, bytes_of(folder / name, tables));
  }
}

/// A file's kind is told by its first bytes, because names get changed.
void add_file(const fs::path& path, Parts& tables) {
  std::string bytes = bytes_of(path, tables);
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) {
    add_zip(bytes, tables);
  } else if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    add_xls(bytes, tables);
  } else {
    tables.add("", std::move(bytes));
    add_metadata(path.parent_path(), tables);
  }
}

/// Its text tables, or else the one workbook, zip or folder that it wraps.
void add_folder(const fs::path& folder, Parts& tables) {
  std::vector<fs::path> texts;
  std::vector<fs::path> others;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.') || name == "__MACOSX" || name == "Metadata.csv") continue;
    if (entry.is_regular_file() && is_text_table(name)) {
      texts.push_back(entry.path());
    } else if (entry.is_regular_file() || (entry.is_directory() && !entry.is_symlink())) {
      others.push_back(entry.path());
    }
  }
  if (texts.empty() && others.size() == 1) {
    fs::is_directory(others[0]) ? add_folder(others[0], tables) : add_file(others[0], tables);
    return;
  }
  std::ranges::sort(texts);
  for (const fs::path& path : texts) tables.add(path.filename().string(), bytes_of(path, tables));
  add_metadata(folder, tables);
}

}  // namespace

hooke::phone::Recording open_recording(const fs::path& path,
                                       const hooke::phone::ReadOptions& options) {
  hooke::phone::ReadOptions named = hooke::validated(options);
  if (named.name.empty()) named.name = path.stem().string();
  try {
    Parts tables;
    fs::is_directory(path) ? add_folder(path, tables) : add_file(path, tables);
    return read_export(tables.all(), named);
  } catch (const hooke::BadInput& error) {
    throw hooke::BadInput(error.key(), path.string() + ": " + error.what());
  } catch (const fs::filesystem_error& error) {
    throw hooke::BadInput("file", path.string() + ": it cannot be read: " + error.code().message());
  }
}

std::vector<common::Flag> recording_flags() {
  return common::flags_of<hooke::phone::ReadOptions>({{"sensor", "Reading the file"}});
}

hooke::phone::ReadOptions read_options(const common::Arguments& arguments) {
  hooke::phone::ReadOptions options;
  for (const hooke::Setting& setting : arguments.own) static_cast<void>(set(options, setting));
  return options;
}

}  // namespace app
