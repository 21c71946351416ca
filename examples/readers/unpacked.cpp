#include "readers/unpacked.hpp"

#include <hooke/recording/detail/reading/export.hpp>

#include "readers/packed_tables.hpp"

hooke::recording::Recording readers::read_unpacked(Packing packing, std::span<const Entry> entries,
                                                   const hooke::recording::ReadOptions& options) {
  namespace detail = hooke::recording::detail;
  detail::Parts tables;
  for (const auto& [name, bytes] : entries) {
    if (packing == Packing::archive && detail::marks_saved_state(name))
      throw detail::not_an_export();
    if (packing == Packing::none) {
      detail::add_unzipped(std::string(bytes), tables);
    } else if (packing == Packing::workbook || detail::is_text_table(name)) {
      tables.add(name, std::string(bytes));
    }
  }
  return detail::read_sensor_tables(tables.all(), hooke::validated(options)).finish(options);
}
