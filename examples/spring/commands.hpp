#pragma once

#include <hooke/coil.hpp>
#include <map>

#include "common/chart.hpp"
#include "common/program.hpp"
#include "common/section.hpp"
#include "spring/units.hpp"

namespace springs {

/// The spring that a command's file and flags describe.
struct SpringFile {
  std::string name{};  ///< Of the file; empty if there is none
  hooke::SpringDesign design{};
  Units units = metric_units;  ///< Of the table and the plot
  std::vector<hooke::Warning> warnings{};
  std::map<std::string, std::size_t> lines{};  ///< Of the keys that no flag has replaced

  /// Throws hooke::BadInput.
  explicit SpringFile(const common::Arguments& arguments);

  /// Returns `action(design)`, and adds the file and the line to a refusal by the library.
  template <class Action>
  auto with_design(const Action& action) const {
    try {
      return action(design);
    } catch (const hooke::BadInput& error) {
      const auto line = lines.find(error.key());
      if (line == lines.end()) throw;
      throw hooke::BadInput(error.key(), common::at_line(name, line->second, error.what()));
    }
  }
};

/// The load and the stress against length.
common::Figure figure_of(const SpringFile& file, const hooke::DesignReport& report);

void report_command(const common::Arguments& arguments);

}  // namespace springs
