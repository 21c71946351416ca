// hooke-mobile's reader and sheet, and hooke-assembly's reader. As one file, their headers are
// compiled once.

#include "builder.hpp"

#include <sstream>

#include "../readers/decode.cpp"
#include "assembly/assembly_file.cpp"
#include "common/axis.cpp"
#include "common/section.cpp"
#include "common/toml_file.cpp"
#include "mobile/elevation.cpp"
#include "mobile/mobile_file.cpp"
#include "mobile/sheet.cpp"
#include "mobile/sheet_text.cpp"
#include "mobile/table.cpp"
#include "mobile/workshop.cpp"

std::string web::sheet_text(const builder::MobileFile& file, const hooke::mobile::Plan& plan,
                            double duration, const std::vector<double>& tensions,
                            std::int64_t snaps) {
  std::optional<builder::Trial> trial;
  if (duration > 0) trial = {duration, tensions, snaps};
  std::ostringstream out;
  builder::write_sheet(out, builder::sheet_of(file, plan, trial));
  return out.str();
}

std::string web::catalogue_text(const builder::MobileFile& file) {
  std::ostringstream out;
  builder::write_catalogue(out, file.catalogue);
  return out.str();
}

std::vector<hooke::Warning> web::warnings_at_rest(const builder::MobileFile& file,
                                                  const hooke::mobile::Plan& plan) {
  return builder::warnings_of(file, plan, std::nullopt);
}
