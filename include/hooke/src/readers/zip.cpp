// The zip, by libarchive, and the XML in it if it is an .xlsx workbook, by pugixml.

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <hooke/src/readers/tables.hpp>
#include <memory>
#include <pugixml.hpp>

namespace hooke::detail {
namespace {

#ifdef LC_CTYPE_MASK
/// libarchive gives names in the thread's locale, and none at all if that cannot spell them.
class Utf8Names {
 public:
  Utf8Names() {
    for (const char* name : {"C.UTF-8", "en_US.UTF-8", "UTF-8"}) {
      if (utf8_ == locale_t{}) utf8_ = newlocale(LC_CTYPE_MASK, name, locale_t{});
    }
    before_ = uselocale(utf8_);
  }
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() {
    uselocale(before_);
    if (utf8_ != locale_t{}) freelocale(utf8_);
  }

 private:
  locale_t utf8_{};
  locale_t before_{};
};
#else
struct Utf8Names {};  // Windows keeps names in UTF-16, whatever the locale.
#endif

/// Walks the files of a zip in memory.
class Zip {
 public:
  explicit Zip(std::string_view bytes) {
    archive_read_support_format_zip_seekable(zip_.get());
    if (archive_read_open_memory(zip_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) refuse();
  }

  bool next() {
    const int status = archive_read_next_header(zip_.get(), &entry_);
    if (status < ARCHIVE_WARN) refuse();  // A name in another encoding is only a warning.
    return status != ARCHIVE_EOF;
  }

  [[nodiscard]] std::string name() const {
    const char* known = archive_entry_pathname_utf8(entry_);
    if (known == nullptr) known = archive_entry_pathname(entry_);
    if (known == nullptr)
      throw BadInput("file", "a name in the zip cannot be read; unzip it, and give the folder");
    std::string name = to_utf8(known);
    std::ranges::replace(name, '\\', '/');
    return name;
  }

  [[nodiscard]] std::size_t stated_size() const {
    return static_cast<std::size_t>(std::clamp<la_int64_t>(archive_entry_size(entry_), 0, 1 << 30));
  }

  /// The stated size may be false, so the bytes are counted as they come.
  std::string unpack(const Parts& parts) {
    std::string bytes;
    std::string block(std::size_t{1} << 16U, '\0');
    std::size_t lines = 0;
    while (const la_ssize_t size = archive_read_data(zip_.get(), block.data(), block.size())) {
      if (size < 0) refuse();
      const std::string_view got(block.data(), static_cast<std::size_t>(size));
      lines += count_lines(got);
      require_size(0, lines);
      parts.require_room(bytes.size() + got.size());
      bytes += got;
    }
    return bytes;
  }

 private:
  [[noreturn]] void refuse() const {
    const char* const cause = archive_error_string(zip_.get());
    throw BadInput("file", "the zip is damaged, cut short or locked" +
                               (cause != nullptr ? ": " + excerpt(cause) : ""));
  }

  std::unique_ptr<archive, decltype(&archive_read_free)> zip_{archive_read_new(),
                                                              archive_read_free};
  archive_entry* entry_ = nullptr;
};

bool is_workbook_file(const std::string& name) {
  return name.starts_with("xl/") && (name.ends_with(".xml") || name.ends_with(".rels"));
}

}  // namespace

bool walk_xml(std::string_view xml, const std::function<void(const XmlElement&)>& visit) {
  pugi::xml_document document;
  constexpr unsigned how =
      pugi::parse_default | pugi::parse_embed_pcdata | pugi::parse_ws_pcdata_single;
  if (!document.load_buffer(xml.data(), xml.size(), how)) return false;
  XmlElement element;
  document.find_node([&](pugi::xml_node node) {
    element.name = node.name();
    element.text = node.child_value();
    element.attributes.clear();
    for (const pugi::xml_attribute each : node.attributes())
      element.attributes.emplace_back(each.name(), each.value());
    visit(element);
    return false;
  });
  return true;
}

void add_zip(std::string_view bytes, Parts& tables) {
  [[maybe_unused]] const Utf8Names names;
  bool workbook = false;
  std::size_t stated = 0;
  for (Zip zip(bytes); zip.next();) {
    workbook = workbook || zip.name() == "xl/workbook.xml";
    if (marks_saved_state(zip.name())) throw not_an_export();
    stated += zip.stated_size();
    tables.require_room(stated);
  }
  Parts files;
  for (Zip zip(bytes); zip.next();) {
    if (workbook && is_workbook_file(zip.name())) files.add(zip.name(), zip.unpack(files));
    if (!workbook && is_text_table(zip.name())) tables.add(zip.name(), to_utf8(zip.unpack(tables)));
  }
  if (workbook) add_xlsx(files, tables);
}

}  // namespace hooke::detail
