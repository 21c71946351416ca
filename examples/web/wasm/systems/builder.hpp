#pragma once

// hooke-mobile's reader and sheet, without the headers of their parsers.

#include "mobile/mobile_file.hpp"

namespace web {

/// The builder's sheet as text. With a `duration`, it has the worst loads of that run.
std::string sheet_text(const builder::MobileFile& file, const hooke::mobile::Plan& plan,
                       double duration, const std::vector<double>& tensions, std::int64_t snaps);

/// The objects, stocks and cords, with those of the file.
std::string catalogue_text(const builder::MobileFile& file);

std::vector<hooke::Warning> warnings_at_rest(const builder::MobileFile& file,
                                             const hooke::mobile::Plan& plan);

}  // namespace web
