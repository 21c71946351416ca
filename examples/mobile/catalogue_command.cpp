#include "common/output.hpp"
#include "mobile/commands.hpp"
#include "mobile/sheet_text.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;

template <class Shelf>
Json shelf_json(const Shelf& shelf) {
  Json all = Json::object();
  for (const auto& [name, entry] : shelf) all[name] = json_of(entry);
  return all;
}

}  // namespace

void catalogue_command(const common::Arguments& arguments) {
  if (!arguments.parameters.empty()) {
    const std::string& key = arguments.parameters.front().key;
    throw hooke::BadInput(key, key + " is for report and simulate, not for catalogue");
  }
  const MobileFile file = arguments.has("file") ? load(arguments) : read_mobile("", "");
  common::warn(file.warnings);
  common::Output out("");
  if (arguments.has("json")) {
    const Json shelves{{"objects", shelf_json(file.catalogue.objects)},
                       {"stocks", shelf_json(file.catalogue.stocks)},
                       {"cords", shelf_json(file.catalogue.cords)}};
    out.stream() << shelves.dump(2) << '\n';
  } else {
    write_catalogue(out.stream(), file.catalogue);
  }
  out.commit();
}

}  // namespace builder
