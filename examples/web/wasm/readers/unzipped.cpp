// The library's readers of recordings. As one file, their headers are compiled once.

#include "unzipped.hpp"

#include <hooke/recording/read.hpp>
#include <hooke/src/readers/json.cpp>
#include <hooke/src/readers/xls.cpp>
#include <hooke/src/readers/xlsx.cpp>

#include "decode.cpp"

/// The page has parsed the XML already, into the list that `elementsOf` in unpack.ts describes.
bool hooke::detail::walk_xml(std::string_view xml,
                             const std::function<void(const XmlElement&)>& visit) {
  const auto next = [&] {
    const std::string_view word = xml.substr(0, xml.find('\0'));
    xml.remove_prefix(std::min(word.size() + 1, xml.size()));
    return word;
  };
  if (xml.empty()) return false;
  while (!xml.empty()) {
    XmlElement element{next(), next(), {}};
    for (std::string_view key = next(); !key.empty(); key = next())
      element.attributes.emplace_back(key, next());
    visit(element);
  }
  return true;
}

hooke::recording::Recording web::read_unzipped(const Files& files, std::string_view packing,
                                               const hooke::recording::ReadOptions& options) {
  using namespace hooke::detail;
  Parts tables{.most = 100'000'000};  // as in src/recording/limits.ts
  Parts workbook;
  for (const auto& [name, bytes] : files) {
    if (packing == "none") add_unzipped(bytes, tables);
    if (packing == "workbook") workbook.add(name, bytes);
    if (packing == "archive" && marks_saved_state(name)) throw not_an_export();
    if (packing == "archive" && is_text_table(name)) tables.add(name, hooke::to_utf8(bytes));
  }
  if (packing == "workbook") add_xlsx(workbook, tables);
  return hooke::recording::detail::read_sensors(tables.all, hooke::validated(options));
}
