#pragma once

// The tables in archives and workbooks, as delimited text in memory.

#include <cmath>
#include <filesystem>
#include <hooke/io/detail/text.hpp>
#include <hooke/io/utf8.hpp>
#include <vector>

namespace hooke::detail {

/// Gathers parts, and refuses them once together they pass the limit on size.
struct Parts {
  std::size_t most = most_bytes;
  std::vector<Part> all{};
  std::size_t size = 0;

  /// \throws BadInput if that many more bytes would be too many.
  void require_room(std::size_t bytes) const {
    if (size + bytes > most)
      throw BadInput("file",
                     text("it holds more than the limit of ", double(most) / 1e9, " GB of data"));
  }

  void add(std::string name, std::string bytes) {
    require_room(bytes.size());
    if (all.size() == 1000) throw BadInput("file", "it holds more than the limit of 1000 tables");
    size += bytes.size();
    all.push_back({std::move(name), std::move(bytes)});
  }
};

inline BadInput damaged(std::string_view cause) {
  return {"file", text("the workbook cannot be read: ", cause)};
}

/// A sheet becomes text with tabs, so that one reader judges every table. It takes cells in reading
/// order. Rows and columns count from 0.
class SheetText {
 public:
  explicit SheetText(const Parts& tables) : tables_(&tables) {}

  void put(std::size_t row, std::size_t column, std::string_view value) {
    if (value.empty()) return;
    require_size(0, row);
    if (column >= most_columns) throw damaged("it has more than 1000 columns");
    if (!text_.empty() && std::pair(row, column) <= std::pair(row_, column_)) {
      throw damaged("its cells are out of order");
    }
    text_.append(row - row_, '\n');
    text_.append(row == row_ ? column - column_ : column, '\t');
    for (const char c : value) text_ += c == '\t' || c == '\n' || c == '\r' ? ' ' : c;
    tables_->require_room(text_.size());
    row_ = row;
    column_ = column;
  }

  std::string take() { return std::move(text_); }

 private:
  const Parts* tables_;
  std::string text_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
};

/// Whether a cell's number format shows a time, which a workbook keeps in days. `code` is that of a
/// format that is not built in.
inline bool shows_time(std::size_t format, std::string_view code) {
  std::string bare;
  bool quoted = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    quoted = quoted != (code[i] == '"');
    if (!quoted && code[i] == '\\' && code.substr(i + 1, 1) != ":")
      ++i;
    else if (!quoted && code[i] != '\\')
      bare += lower(code[i]);
  }
  if (!code.empty()) return mentions(bare, {"h:", "m:", "]:", "ss", "[s]"});
  return (format >= 18 && format <= 22) || (format >= 45 && format <= 47);
}

/// Days as a time of day, to the microsecond.
inline std::string clock_of(double days) {
  const long long micro = std::llround((days - std::floor(days)) * 86400e6);
  return text(micro / 3'600'000'000, ":", micro / 60'000'000 % 60, ":", micro / 1'000'000 % 60, ".",
              std::to_string(1'000'000 + micro % 1'000'000).substr(1));
}

/// An element of XML: its name, its own text, and its attributes.
struct XmlElement {
  std::string_view name, text;
  std::vector<std::pair<std::string_view, std::string_view>> attributes;
};

/// Visits each element before its children. Returns false unless the XML is sound.
bool walk_xml(std::string_view xml, const std::function<void(const XmlElement&)>& visit);

/// Adds the text tables of a zip, or its sheets if it is an .xlsx workbook.
void add_zip(std::string_view bytes, Parts& tables);

/// Adds the sheets of an unzipped .xlsx workbook. Each row is on the line of its number.
void add_xlsx(const Parts& files, Parts& tables);

/// The same for an .xls workbook.
void add_xls(std::string_view bytes, Parts& tables);

/// Adds a table for each sensor of Sensor Logger's JSON, as its zip would hold them.
void add_json(std::string_view bytes, Parts& tables);

/// The refusal of an experiment or a saved state of phyphox.
inline BadInput not_an_export() {
  return {"file",
          "it is a saved state or an experiment of phyphox, not an export; open it in the app, and "
          "use \"Export data\""};
}

/// The refusal of the file in which a program keeps its own work.
inline BadInput project_file() {
  return {"file",
          "it is a program's own project file, not a table of readings; open it in that program, "
          "and export the data as CSV or text"};
}

/// Whether a name is that of a project of Tracker, CASSY Lab, Vernier or PASCO.
inline bool is_project(const std::filesystem::path& name) {
  return is_among(lowered(name.extension().string()),
                  {".trk", ".trz", ".lab", ".labx", ".labs", ".cmbl", ".gambl", ".cap", ".spklab"});
}

/// Whether a name ends in .csv, .tsv, .txt or .lvm, and is not one that a system hides.
inline bool is_text_table(const std::filesystem::path& name) {
  return is_among(lowered(name.extension().string()), {".csv", ".tsv", ".txt", ".lvm"}) &&
         !name.filename().string().starts_with('.');
}

/// Whether only a zip of phyphox's saved state has a file of this name.
inline bool marks_saved_state(std::string_view name) {
  return name.ends_with("data/index.csv") || name.ends_with("meta/state.csv");
}

/// Adds the tables of any file but a zip. Returns whether it is one table of text.
inline bool add_unzipped(std::string_view bytes, Parts& tables) {
  const std::string_view start = trimmed(bytes.substr(0, 100), " \t\r\n\xEF\xBB\xBF");
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    add_xls(bytes, tables);
    return false;
  }
  if (start.starts_with('[') && trimmed(start.substr(1), " \t\r\n").starts_with('{')) {
    add_json(bytes, tables);
    return false;
  }
  if (mentions(start, {"<phyphox"})) throw not_an_export();
  if (start.starts_with("<?xml")) throw project_file();
  tables.add("", to_utf8(bytes));
  return true;
}

}  // namespace hooke::detail
