#include "assembly/record_file.hpp"

#include <hooke/recording/files.hpp>

#include "common/inputs.hpp"
#include "common/text.hpp"

namespace rigs {

hooke::recording::Dataset dataset_at(const std::filesystem::path& path,
                                     hooke::recording::ReadOptions options) {
  try {
    return open_dataset(path, options, common::note_input);
  } catch (const hooke::BadInput& error) {
    if (error.key() != "time_unit" || options.time_unit) throw;
  }
  options.time_unit = hooke::recording::ReadOptions::TimeUnit::s;
  return open_dataset(path, options, common::note_input);
}

RecordReader records_beside(const std::filesystem::path& assembly,
                            std::vector<hooke::Warning>& warnings) {
  return [&warnings, folder = assembly.parent_path()](
             const std::string& file, const std::string& column, std::string_view unit) {
    const std::filesystem::path path = folder / std::u8string(file.begin(), file.end());
    hooke::recording::Dataset data = dataset_at(path, {.column = column});
    if (data.traces.size() != 1) {
      std::string names;
      for (const hooke::recording::Trace& trace : data.traces)
        names += (names.empty() ? "'" : ", '") + trace.name + "'";
      throw hooke::BadInput("file", common::text(file, " has the columns ", names.substr(0, 200),
                                                 "; name one with column"));
    }
    hooke::recording::Trace& trace = data.traces[0];
    if (!trace.unit.empty() && trace.unit != unit)
      throw hooke::BadInput("file", common::text("the column '", trace.name, "' of ", file,
                                                 " is in ", trace.unit, ", and not in ", unit));
    for (const auto& [code, message] : trace.warnings) {
      if (code != "unit_unknown") warnings.push_back({code, common::text(file, ": ", message)});
    }
    if (trace.unit.empty() && trace.name.find_first_of("([") != std::string::npos)
      warnings.push_back({"unit_unknown", common::text(file, ": the numbers of '", trace.name,
                                                       "' are taken to be in ", unit)});
    return hooke::assembly::Record{std::move(trace.times), std::move(trace.values)};
  };
}

}  // namespace rigs
