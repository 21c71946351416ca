// The .xls workbook of Excel 97 and later (BIFF8): a stream of records, of which few hold cells.
// FreeXL 1.0.6 cannot serve: it fails on an empty shared string, and phyphox writes one.

#include <cstdint>
#include <hooke/src/readers/tables.hpp>
#include <map>

namespace hooke::detail {
namespace {

// Microsoft's compound file, which wraps an .xls workbook: streams in linked lists of sectors.

/// \throws BadInput unless all of it is there.
std::string_view slice(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  if (at > bytes.size() || size > bytes.size() - at) throw damaged("it is damaged or cut short");
  return bytes.substr(at, size);
}

/// A little-endian number of `size` bytes.
std::uint64_t field(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; const char byte : slice(bytes, at, size)) {
    value |= std::uint64_t{static_cast<unsigned char>(byte)} << std::exchange(shift, shift + 8);
  }
  return value;
}

/// Sectors of one size, and the table that gives the next of each.
struct Sectors {
  static constexpr std::uint64_t none = 0xFFFFFFFA;  ///< This and higher numbers end a list.

  std::string_view bytes;
  std::uint64_t size;
  std::string links{};

  /// The last one may be short.
  [[nodiscard]] std::string_view at(std::uint64_t sector) const {
    return bytes.substr(slice(bytes, 0, sector * size + 1).size() - 1, size);
  }

  [[nodiscard]] std::string follow(std::uint64_t sector) const {
    std::string stream;
    for (; sector < none; sector = field(links, 4 * sector, 4)) {
      stream += at(sector);
      if (stream.size() > bytes.size()) throw damaged("its sectors form a loop");
    }
    return stream;
  }
};

/// The header lists the first 109 sectors of links. A linked list of its own names the rest.
Sectors main_sectors(std::string_view file) {
  const std::uint64_t size = field(file, 30, 2) == 12 ? 4096 : 512;
  Sectors sectors{file.substr(slice(file, 0, size).size()), size};
  std::string index(slice(file, 76, 436));
  for (std::uint64_t next = field(file, 68, 4); next < Sectors::none && index.size() < file.size();
       next = field(sectors.at(next), size - 4, 4)) {
    index += slice(sectors.at(next), 0, size - 4);
  }
  for (std::uint64_t i = 0; i < field(file, 44, 4) && sectors.links.size() < file.size(); ++i) {
    sectors.links += sectors.at(field(index, 4 * i, 4));
  }
  return sectors;
}

/// Empty if there is no stream of that name.
std::string compound_stream(std::string_view file, std::string_view name) {
  const Sectors sectors = main_sectors(file);
  const std::string directory = sectors.follow(field(file, 48, 4));
  for (std::size_t at = 0; at + 128 <= directory.size(); at += 128) {
    const std::string_view entry = slice(directory, at, 128);
    if (field(entry, 64, 2) != 2 * name.size() + 2 ||
        decode(entry.substr(0, 2 * name.size()), "UTF-16LE") != name) {
      continue;
    }
    const std::uint64_t first = field(entry, 116, 4);
    const std::uint64_t size = field(entry, 120, 4);
    if (size >= 4096) return std::string(slice(sectors.follow(first), 0, size));
    // Small streams share the root's, in small sectors.
    const std::string root = sectors.follow(field(directory, 116, 4));
    const Sectors small{root, 64, sectors.follow(field(file, 60, 4))};
    return std::string(slice(small.follow(first), 0, size));
  }
  return "";
}

// NOLINTNEXTLINE(performance-enum-size): a record's type has 16 bits, whichever are named here.
enum class Type : std::uint16_t {
  formula = 0x06,
  end = 0x0A,
  password = 0x2F,
  continuation = 0x3C,
  sheet = 0x85,
  short_numbers = 0xBD,
  style = 0xE0,
  shared_strings = 0xFC,
  shared_label = 0xFD,
  number = 0x203,
  label = 0x204,
  truth_or_error = 0x205,
  short_number = 0x27E,
  number_format = 0x41E,
  begin = 0x809
};

/// Walks the records of a stream.
struct Records {
  std::string_view rest;
  Type type = Type::begin;
  std::string_view body{};

  void next() {
    type = static_cast<Type>(field(rest, 0, 2));
    body = slice(rest, 4, field(rest, 2, 2));
    rest.remove_prefix(4 + body.size());
  }

  /// Moves on to the continuation of a body that is used up.
  void resume() {
    next();
    if (type != Type::continuation) throw damaged("a text is cut short");
  }

  std::uint64_t take(std::size_t size) {
    if (body.empty()) resume();
    const std::uint64_t value = field(body, 0, size);
    body.remove_prefix(size);
    return value;
  }

  /// A string of Latin-1 or UTF-16. Each continuation says anew which of the two it is.
  std::string take_string(std::size_t size_of_length) {
    const std::uint64_t length = take(size_of_length);
    std::uint64_t flags = take(1);
    std::uint64_t styling = (flags & 8U) != 0 ? 4 * take(2) : 0;
    styling += (flags & 4U) != 0 ? take(4) : 0;
    std::string utf16;
    for (std::uint64_t i = 0; i < length; ++i) {
      if (body.empty()) flags = take(1);
      const std::uint64_t unit = take(1 + (flags & 1U));
      utf16 += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    }
    for (; styling > 0; --styling) take(1);
    return decode(utf16, "UTF-16LE");
  }
};

/// What the sheets of a workbook share.
struct Shared {
  std::vector<std::string> strings;
  std::vector<bool> times;  ///< For each style of cell, whether it shows a time

  [[nodiscard]] std::string shown(double value, std::uint64_t style) const {
    if (style < times.size() && times[style] && std::isfinite(value)) return clock_of(value);
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + 32, value + 0.0).ptr};
  }
};

/// 30 bits of an integer or of a double's high end, perhaps times 100.
double short_number(std::uint64_t bits) {
  const double value = (bits & 2U) != 0 ? static_cast<std::int32_t>(bits & ~3U) / 4.0
                                        : std::bit_cast<double>((bits & ~3U) << 32U);
  return (bits & 1U) != 0 ? value / 100 : value;
}

/// The cells of a record, from left to right. Most kinds of record have none.
std::vector<std::string> cells_of(Records record, const Shared& shared) {
  const std::string_view body = record.body;
  switch (record.type) {
    case Type::formula:  // Its last result is kept, and marked so if that is not a number.
      if (field(body, 12, 2) == 0xFFFF) {
        if (field(body, 6, 1) == 2) return {"#VALUE!"};
        return {field(body, 6, 1) == 3 ? "" : "(formula)"};
      }
      [[fallthrough]];
    case Type::number:
      return {shared.shown(std::bit_cast<double>(field(body, 6, 8)), field(body, 4, 2))};
    case Type::short_number:
    case Type::short_numbers: {
      std::vector<std::string> cells;
      for (std::size_t at = 4; at + 6 <= body.size(); at += 6)
        cells.push_back(shared.shown(short_number(field(body, at + 2, 4)), field(body, at, 2)));
      return cells;
    }
    case Type::shared_label:
      if (field(body, 6, 4) >= shared.strings.size()) throw damaged("a cell's text is missing");
      return {shared.strings[field(body, 6, 4)]};
    case Type::label:
      record.take(6);
      return {record.take_string(2)};
    case Type::truth_or_error:
      if (field(body, 7, 1) == 0) return {"(true or false)"};
      return {field(body, 6, 1) == 0x24 ? "NaN" : "#VALUE!"};  // phyphox's NaN becomes #NUM!.
    default:
      return {};
  }
}

/// A chart in a sheet has its own beginning and end, and its own copy of the numbers.
std::string xls_sheet(Records record, const Shared& shared, const Parts& tables) {
  SheetText text(tables);
  int depth = 0;
  do {
    record.next();
    depth +=
        static_cast<int>(record.type == Type::begin) - static_cast<int>(record.type == Type::end);
    if (depth != 1) continue;
    for (std::size_t along = 0; const std::string& cell : cells_of(record, shared)) {
      text.put(field(record.body, 0, 2), field(record.body, 2, 2) + along++, cell);
    }
  } while (depth > 0);
  return text.take();
}

}  // namespace

void add_xls(std::string_view bytes, Parts& tables) {
  const std::string stream = compound_stream(bytes, "Workbook");
  if (stream.empty()) throw damaged("it is locked, or not of Excel 97 or later; save it as CSV");
  Shared shared;
  std::map<std::uint64_t, std::string> codes;   // of the number formats
  std::map<std::uint64_t, std::string> sheets;  // by their place in the stream
  for (Records record{stream}; record.type != Type::end;) {
    record.next();
    if (record.type == Type::password) throw damaged("it is locked with a password");
    if (record.type == Type::sheet) {
      const std::uint64_t place = record.take(4);
      record.take(2);
      sheets[place] = record.take_string(1);
    } else if (record.type == Type::shared_strings) {
      record.take(4);
      for (auto count = record.take(4); count > 0; --count)
        shared.strings.push_back(record.take_string(2));
    } else if (record.type == Type::number_format) {
      const std::uint64_t format = record.take(2);
      codes[format] = record.take_string(2).substr(0, 255);
    } else if (record.type == Type::style) {
      const std::uint64_t format = field(record.body, 2, 2);
      shared.times.push_back(shows_time(format, codes[format]));
    }
  }
  for (auto sheet = sheets.begin(); sheet != sheets.end();) {
    const auto& [from, name] = *sheet++;
    const std::uint64_t to = sheet == sheets.end() ? stream.size() : sheet->first;
    tables.add(name, xls_sheet({slice(stream, from, to - from)}, shared, tables));
  }
}

}  // namespace hooke::detail
