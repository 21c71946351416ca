#pragma once

// The tables in archives and workbooks, as delimited text in memory.

#include <filesystem>
#include <hooke/core/error.hpp>
#include <hooke/recording/detail/reading/part.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace hooke::recording::detail {

using namespace hooke::detail;

/// Gathers parts, and refuses them once together they pass the limit on size.
class Parts {
 public:
  void add(std::string name, std::string bytes);
  /// \throws BadInput if that many more bytes would be too many.
  void require_room(std::size_t bytes) const;
  [[nodiscard]] const std::vector<Part>& all() const { return parts_; }

 private:
  std::vector<Part> parts_;
  std::size_t bytes_ = 0;
};

/// Whether a name ends in .csv, .tsv or .txt, and is not one that a system hides.
bool is_text_table(const std::filesystem::path& name);

/// Whether only a zip of phyphox's saved state has a file of this name.
bool marks_saved_state(std::string_view name);

/// Adds the tables of any file but a zip. Returns whether it is one table of text.
bool add_unzipped(std::string bytes, Parts& tables);

/// Adds the text tables of a zip, or its sheets if it is an .xlsx workbook.
void add_zip(std::string_view bytes, Parts& tables);

/// Adds the sheets of an unzipped .xlsx workbook. Each row is on the line of its number.
void add_xlsx(const Parts& files, Parts& tables);

/// The same for an .xls workbook.
void add_xls(std::string_view bytes, Parts& tables);

/// Adds a table for each sensor of Sensor Logger's JSON, as its zip would hold them.
void add_json(std::string_view bytes, Parts& tables);

/// The refusal of an experiment or a saved state of phyphox.
BadInput not_an_export();

}  // namespace hooke::recording::detail
