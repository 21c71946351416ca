#pragma once

// Builds .xls files, record by record.

#include <cstdint>
#include <string>

namespace support {

inline std::string little_endian(std::uint64_t value, int size) {
  std::string bytes;
  for (; size > 0; --size, value >>= 8U) bytes += static_cast<char>(value);
  return bytes;
}

inline std::string xls_record(std::uint64_t type, const std::string& body) {
  return little_endian(type, 2) + little_endian(body.size(), 2) + body;
}

/// A compound file whose one stream, of under 60 kB, is a workbook. Sector 0 holds the links, and
/// sector 1 the directory.
inline std::string xls_file(std::string stream) {
  constexpr std::uint64_t end = 0xFFFFFFFE;
  const std::size_t sectors = stream.size() / 512 + 8;
  stream.resize(512 * sectors);
  std::string file(std::size_t{3} * 512, '\0');
  const auto put = [&](std::size_t at, std::uint64_t value) {
    file.replace(at, 4, little_endian(value, 4));
  };
  file.replace(0, 8, "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1");
  put(30, 9);
  put(44, 1);
  put(48, 1);
  put(68, end);
  for (std::size_t i = 0; i < sectors + 2; ++i)
    put(512 + 4 * i, i < 2 || i > sectors ? end : i + 1);
  std::size_t at = 1024 + 128;
  put(at + 64, 18);
  put(at + 116, 2);
  put(at + 120, stream.size());
  for (const char letter : std::string("Workbook")) file[(at += 2) - 2] = letter;
  return file + stream;
}

}  // namespace support
