#pragma once

#include "common/program.hpp"
#include "mobile/mobile_file.hpp"

namespace builder {

void report_command(const common::Arguments& arguments);
void simulate_command(const common::Arguments& arguments);
void catalogue_command(const common::Arguments& arguments);

/// The file that the command names, with the room's flags laid over it.
MobileFile load(const common::Arguments& arguments);

}  // namespace builder
