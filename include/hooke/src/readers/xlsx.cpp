// The .xlsx workbook: XML files in a zip.

#include <hooke/io/detail/read_number.hpp>
#include <hooke/src/readers/tables.hpp>
#include <map>
#include <set>

namespace hooke::detail {
namespace {

/// Without its namespace prefix, which some writers use.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string_view attribute(const XmlElement& element, std::string_view name) {
  for (const auto& [key, value] : element.attributes) {
    if (local_name(key) == name) return value;
  }
  return "";
}

/// 0 unless it is a number.
std::size_t whole(std::string_view digits) {
  std::size_t number = 0;
  digits = trimmed(digits);
  std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
  return number;
}

/// Calls `visit(name, element)`, unless there is no such file. Hints on how to say a string, which
/// follow its pieces, are left out.
void walk(const Parts& files, const std::string& path, const auto& visit) {
  bool hint = false;
  const auto heard = [&](const XmlElement& element) {
    const std::string_view name = local_name(element.name);
    if (!std::exchange(hint, name == "rPh") || name != "t") visit(name, element);
  };
  const auto file = std::ranges::find(files.all, path, &Part::name);
  if (file != files.all.end() && !walk_xml(file->bytes, heard))
    throw damaged(excerpt(path) + " is not sound XML");
}

/// From 1: `AB7` is in column 28. 0 if there is no reference.
std::size_t column_of(std::string_view reference) {
  std::size_t column = 0;
  for (const char c : reference.substr(0, 4)) {
    if (c >= 'A' && c <= 'Z') column = 26 * column + static_cast<std::size_t>(c - 'A' + 1);
  }
  return column;
}

/// For each style of cell, whether it shows a time.
std::vector<bool> time_styles(const Parts& files, const std::string& path) {
  std::map<std::size_t, std::string> codes;
  std::vector<bool> times;
  bool of_cells = false;
  walk(files, path, [&](std::string_view name, const XmlElement& element) {
    const std::size_t format = whole(attribute(element, "numFmtId"));
    if (name == "numFmt") codes.emplace(format, attribute(element, "formatCode"));
    if (name.ends_with("Xfs")) of_cells = name == "cellXfs";
    if (name == "xf" && of_cells) times.push_back(shows_time(format, codes[format].substr(0, 255)));
  });
  return times;
}

std::string xlsx_sheet(const Parts& files, const std::string& path,
                       const std::vector<std::string>& shared, const std::vector<bool>& times,
                       const Parts& tables) {
  SheetText text(tables);
  std::size_t row = 0;
  std::size_t column = 0;
  std::size_t style = 0;
  std::string type;
  std::string value;  // A string is one piece, or runs in different styles.
  const auto end_cell = [&] {
    if (value.empty()) return;
    if (type == "s" && whole(value) >= shared.size()) throw damaged("a cell's text is missing");
    if (type == "s") value = shared[whole(value)];
    if (type == "b") value = value == "0" ? "FALSE" : "TRUE";
    if (double days = 0;
        is_among(type, {"", "n"}) && style < times.size() && times[style] &&
        read_number(value.data(), value.data() + value.size(), days).ec == std::errc() &&
        std::isfinite(days))
      value = clock_of(days);
    text.put(row - 1, column - 1, std::exchange(value, ""));
  };
  walk(files, path, [&](std::string_view name, const XmlElement& element) {
    if (name == "row") {
      end_cell();
      row = std::max(row + 1, whole(attribute(element, "r")));
      column = 0;
    } else if (name == "c" && row > 0) {
      end_cell();
      column = std::max(column + 1, column_of(attribute(element, "r")));
      type = attribute(element, "t");
      style = whole(attribute(element, "s"));
    } else if (column > 0 && name == (type == "inlineStr" ? "t" : "v")) {
      value += element.text;
    }
  });
  end_cell();
  return text.take();
}

}  // namespace

void add_xlsx(const Parts& files, Parts& tables) {
  // The workbook's links give each file's path, by its id and by the last word of its type.
  std::map<std::string, std::string> targets{{"/sharedStrings", "xl/sharedStrings.xml"},
                                             {"/styles", "xl/styles.xml"}};
  walk(files, "xl/_rels/workbook.xml.rels", [&](std::string_view /*name*/, const XmlElement& link) {
    const auto path = std::filesystem::path("/xl") / attribute(link, "Target");
    const std::string_view type = attribute(link, "Type");
    for (const std::string_view key :
         {attribute(link, "Id"), type.substr(std::min(type.rfind('/'), type.size()))})
      targets[std::string(key)] = path.lexically_normal().relative_path().generic_string();
  });
  std::vector<std::string> shared;
  walk(files, targets["/sharedStrings"], [&](std::string_view name, const XmlElement& element) {
    if (name == "si") shared.emplace_back();
    if (name == "t" && !shared.empty()) shared.back() += element.text;
  });
  const std::vector<bool> times = time_styles(files, targets["/styles"]);
  std::set<std::string> seen;
  walk(files, "xl/workbook.xml", [&](std::string_view name, const XmlElement& sheet) {
    if (name != "sheet") return;
    const std::string& target = targets[std::string(attribute(sheet, "id"))];
    if (!seen.insert(target).second) throw damaged("two sheets share one file");
    tables.add(std::string(attribute(sheet, "name")),
               xlsx_sheet(files, target, shared, times, tables));
  });
}

}  // namespace hooke::detail
