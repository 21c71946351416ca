#pragma once

/// \file
/// One table of an export, as text in memory.

#include <string>

namespace hooke::recording::detail {

/// A file of an archive or folder, or a sheet of a workbook. A lone file has no name.
struct Part {
  std::string name;
  std::string bytes;
};

}  // namespace hooke::recording::detail
