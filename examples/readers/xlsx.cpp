// The .xlsx workbook: XML files in a zip.

#include <map>
#include <pugixml.hpp>
#include <set>

#include "readers/sheet_text.hpp"

namespace hooke::recording::detail {
namespace {

/// Without its namespace prefix, which some writers use.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node node : parent) {
    if (local_name(node.name()) == name) found.push_back(node);
  }
  return found;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

/// Empty if there is no such file.
pugi::xml_document parse_xml(const Parts& files, const std::string& name) {
  pugi::xml_document document;
  const auto file = std::ranges::find(files.all(), name, &Part::name);
  if (file != files.all().end() &&
      !document.load_buffer(
          file->bytes.data(), file->bytes.size(),
          pugi::parse_default | pugi::parse_embed_pcdata | pugi::parse_ws_pcdata_single)) {
    throw damaged(excerpt(name) + " is not sound XML");
  }
  return document;
}

/// A string is one piece, or runs in different styles.
std::string rich_text(pugi::xml_node string) {
  std::string text = child(string, "t").child_value();
  for (const pugi::xml_node run : children(string, "r")) text += child(run, "t").child_value();
  return text;
}

std::string xlsx_text(pugi::xml_node cell, const std::vector<std::string>& shared) {
  const std::string_view type = cell.attribute("t").value();
  if (type == "inlineStr") return rich_text(child(cell, "is"));
  const pugi::xml_text value = child(cell, "v").text();
  if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
  if (type != "s" || value.empty()) return value.get();
  if (value.as_uint() >= shared.size()) throw damaged("a cell's text is missing");
  return shared[value.as_uint()];
}

/// From 1: `AB7` is in column 28. 0 if there is no reference.
std::size_t column_of(std::string_view reference) {
  std::size_t column = 0;
  for (const char c : reference.substr(0, 4)) {
    if (c >= 'A' && c <= 'Z') column = 26 * column + static_cast<std::size_t>(c - 'A' + 1);
  }
  return column;
}

std::string xlsx_sheet(pugi::xml_node sheet, const std::vector<std::string>& shared,
                       const Parts& tables) {
  SheetText text(tables);
  std::size_t row = 0;
  for (const pugi::xml_node cells : children(child(sheet, "sheetData"), "row")) {
    row = std::max<std::size_t>(row + 1, cells.attribute("r").as_uint());
    std::size_t column = 0;
    for (const pugi::xml_node cell : children(cells, "c")) {
      column = std::max(column + 1, column_of(cell.attribute("r").value()));
      text.put(row - 1, column - 1, xlsx_text(cell, shared));
    }
  }
  return text.take();
}

}  // namespace

void add_xlsx(const Parts& files, Parts& tables) {
  std::vector<std::string> shared;
  const pugi::xml_document strings = parse_xml(files, "xl/sharedStrings.xml");
  for (const pugi::xml_node string : children(strings.document_element(), "si")) {
    shared.push_back(rich_text(string));
  }
  std::map<std::string, std::string> targets;
  const pugi::xml_document links = parse_xml(files, "xl/_rels/workbook.xml.rels");
  for (const pugi::xml_node link : links.document_element()) {
    const std::string target = link.attribute("Target").value();
    targets[link.attribute("Id").value()] =
        (std::filesystem::path("/xl") / target).lexically_normal().relative_path().generic_string();
  }
  const pugi::xml_document book = parse_xml(files, "xl/workbook.xml");
  std::set<std::string> seen;
  for (const pugi::xml_node sheet : children(child(book.document_element(), "sheets"), "sheet")) {
    const pugi::xml_attribute id =
        sheet.find_attribute([](pugi::xml_attribute a) { return local_name(a.name()) == "id"; });
    const std::string& target = targets[id.value()];
    if (!seen.insert(target).second) throw damaged("two sheets share one file");
    const pugi::xml_document cells = parse_xml(files, target);
    tables.add(sheet.attribute("name").value(),
               xlsx_sheet(cells.document_element(), shared, tables));
  }
}

}  // namespace hooke::recording::detail
