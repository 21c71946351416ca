#include "common/output.hpp"
#include "mobile/commands.hpp"
#include "mobile/sheet_text.hpp"
#include "mobile/table.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;

template <class Shelf>
Json shelf_json(const Shelf& shelf) {
  Json all = Json::object();
  for (const auto& [name, entry] : shelf) all[name] = json_of(entry);
  return all;
}

void write_catalogue(std::ostream& out, const Catalogue& catalogue) {
  Table objects({{"object"}, {"mass", "g"}, {"shape"}, {"size (mm)"}, {"colour"}, {"finish"}});
  for (const auto& [name, object] : catalogue.objects) {
    const Json keys = json_of(object);
    objects.add({name, brief(1e3 * object.mass), keys.at("shape"), sizes_of(keys), object.colour,
                 keys.at("finish")});
  }
  objects.write(out, "Objects");

  Table stocks({{"stock"},
                {"diameter", "mm"},
                {"hole", "mm"},
                {"density", "kg/m³"},
                {"young_modulus", "GPa"},
                {"allowed_stress", "MPa"}});
  for (const auto& [name, stock] : catalogue.stocks) {
    stocks.add({name, brief(1e3 * stock.diameter), stock.hole > 0 ? brief(1e3 * stock.hole) : "",
                brief(stock.density), brief(stock.young_modulus / 1e9),
                brief(stock.allowed_stress / 1e6)});
  }
  stocks.write(out, "Stocks");

  Table cords({{"cord"},
               {"diameter", "mm"},
               {"strength", "N"},
               {"knot_efficiency", "×"},
               {"torsional_rigidity", "N mm²"},
               {"loss_time", "ms"}});
  for (const auto& [name, cord] : catalogue.cords) {
    cords.add({name, brief(1e3 * cord.diameter), brief(cord.strength), brief(cord.knot_efficiency),
               brief(1e6 * cord.torsional_rigidity), brief(1e3 * cord.loss_time)});
  }
  cords.write(out, "Cords");
  write_wrapped(
      out,
      "These are typical values. Put your own under [object.NAME], [stock.NAME] or [cord.NAME].",
      "");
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
