#include "readers/packed_tables.hpp"

#include <hooke/recording/detail/reading/export.hpp>

namespace hooke::recording::detail {
namespace {

constexpr std::size_t most_parts = 1000;

}  // namespace

void Parts::add(std::string name, std::string bytes) {
  require_room(bytes.size());
  if (parts_.size() == most_parts) {
    throw BadInput("file", "it holds more than the limit of 1000 tables");
  }
  bytes_ += bytes.size();
  parts_.push_back({std::move(name), std::move(bytes)});
}

void Parts::require_room(std::size_t bytes) const { require_size(bytes_ + bytes); }

BadInput not_an_export() {
  return {"file",
          "it is a saved state or an experiment of phyphox, not an export; open it in the app, and "
          "use \"Export data\""};
}

bool is_text_table(const std::filesystem::path& name) {
  std::string extension = name.extension().string();
  std::ranges::transform(extension, extension.begin(), lower);
  return (extension == ".csv" || extension == ".tsv" || extension == ".txt") &&
         !name.filename().string().starts_with('.');
}

bool marks_saved_state(std::string_view name) {
  return name.ends_with("data/index.csv") || name.ends_with("meta/state.csv");
}

bool add_unzipped(std::string bytes, Parts& tables) {
  const std::string_view start =
      trimmed(std::string_view(bytes).substr(0, 100), " \t\r\n\xEF\xBB\xBF");
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    add_xls(bytes, tables);
    return false;
  }
  if (start.starts_with('[') && trimmed(start.substr(1), " \t\r\n").starts_with('{')) {
    add_json(bytes, tables);
    return false;
  }
  if (mentions(start, {"<phyphox"})) throw not_an_export();
  tables.add("", std::move(bytes));
  return true;
}

}  // namespace hooke::recording::detail
