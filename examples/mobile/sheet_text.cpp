#include "mobile/sheet_text.hpp"

#include <ostream>

#include "common/text.hpp"
#include "mobile/table.hpp"

namespace builder {
namespace {

/// A number of the sheet times `scale`, or an empty cell for a null.
std::string cell(const Json& value, double scale, int decimals) {
  return value.is_null() ? "" : fixed(scale * value.get<double>(), decimals);
}

std::string mm(const Json& value) { return cell(value, 1e3, 1); }

/// Rounded down, so that nothing that breaks shows a factor of 1.
std::string safety_cell(const Json& value) {
  if (value.is_null()) return "";
  const double factor = value;
  return factor < 10 ? fixed(std::floor(100 * factor) / 100, 2) : fixed(std::floor(factor), 0);
}

std::string rest_cell(double angle) {
  const std::string degrees = fixed(std::abs(angle) / hooke::degrees(1), 1);
  if (degrees == "0.0") return "level";
  return degrees + (angle > 0 ? "° right down" : "° left down");
}

std::string counted(std::size_t count, std::string_view noun) {
  return common::text(count, " ", noun, count == 1 ? "" : "s");
}

void write_overview(std::ostream& out, const Json& sheet) {
  const Json& run = sheet.at("run");
  const Json& room = sheet.at("room");
  out << sheet.at("title").get<std::string>() << "\n\n"
      << "  Parts    " << counted(sheet.at("arms").size(), "arm") << " and "
      << counted(sheet.at("pieces").size(), "piece") << ", " << cell(sheet.at("mass"), 1e3, 1)
      << " g in all\n"
      << "  Size     " << cell(sheet.at("width"), 1e3, 0) << " mm wide laid flat, "
      << cell(sheet.at("height"), 1e3, 0) << " mm tall; turns within a circle of "
      << cell(sheet.at("sweep"), 1e3, 0) << " mm\n"
      << "  Ceiling  " << cell(sheet.at("ceiling_load"), 1, 2) << " N at rest";
  if (!run.is_null()) {
    out << "; at worst " << cell(run.at("ceiling_load"), 1, 2) << " N in a run of "
        << brief(run.at("duration")) << " s";
  }
  out << "\n  Room     air: " << room.at("air").get<std::string>();
  if (room.at("air") != "vacuum") out << ", of " << brief(room.at("air_density")) << " kg/m³";
  out << "; gravity: " << brief(room.at("gravity")) << " m/s²\n";
  if (room.at("air") == "room") {
    out << "  Draught  " << brief(room.at("draught")) << " m/s, with gusts of "
        << brief(room.at("intensity")) << " of that; eddies of " << brief(room.at("eddy_size"))
        << " m; seed " << std::llround(room.at("seed").get<double>()) << '\n';
  }
  out << "  Turning  "
      << (sheet.at("collisions").empty() ? "no part can strike another"
                                         : "parts can strike each other; see the warnings")
      << "\n\n";
}

void write_warnings(std::ostream& out, const Json& warnings) {
  out << (warnings.empty() ? "No warnings.\n" : "WARNINGS\n");
  for (const Json& warning : warnings)
    write_wrapped(out, warning.at("message").get<std::string>(), "  ! ");
  out << '\n';
}

void write_arms(std::ostream& out, const Json& arms) {
  Table cuts({{"arm"},
              {"stock"},
              {"Ø", "mm"},
              {"length", "mm"},
              {"loop from left", "mm"},
              {"from right", "mm"},
              {"rise", "mm"},
              {"left hook"},
              {"right hook"}});
  Table rest({{"arm"},
              {"mass", "g"},
              {"droop left", "mm"},
              {"droop right", "mm"},
              {"imbalance", "N mm"},
              {"rests"},
              {"tilt per mm", "°"},
              {"steady rise", "mm"}});
  for (const Json& arm : arms) {
    const double from_right = arm.at("length").get<double>() - arm.at("loop").get<double>();
    cuts.add({arm.at("name"), arm.at("stock"), brief(1e3 * arm.at("diameter").get<double>()),
              mm(arm.at("length")), mm(arm.at("loop")), millimetres(from_right), mm(arm.at("rise")),
              arm.at("left"), arm.at("right")});
    rest.add({arm.at("name"), cell(arm.at("mass"), 1e3, 2), mm(arm.at("droop_left")),
              mm(arm.at("droop_right")), cell(arm.at("imbalance"), 1e3, 2),
              rest_cell(arm.at("rest_angle")),
              cell(arm.at("tilt_per_mm"), 1 / hooke::degrees(1), 1),
              cell(arm.at("steady_rise"), 1e3, 0)});
  }
  cuts.write(out, "Arms to cut",
             "Lengths are from hook to hook along the straight rod. ADD what you will bend into "
             "the hooks and the loop. The rise is from the rod's axis to where the cord bears.");
  rest.write(out, "How the arms hang",
             "Droop and angle are measured from the rod's direction under its loop. The tilt is "
             "what 1 mm of error in the loop's place gives. Above 10° an arm is touchy, and a "
             "steady rise would bring that under 5°.");
}

void write_cords(std::ostream& out, const Json& cords) {
  Table table({{"holds"}, {"cord"}, {"length", "mm"}, {"tied to"}});
  for (const Json& cord : cords) {
    const std::string above = cord.at("from").is_null()
                                  ? "the ceiling"
                                  : cord.at("from").get<std::string>() + ", " +
                                        cord.at("hook").get<std::string>() + " hook";
    table.add({cord.at("name"), cord.at("cord"), mm(cord.at("length")), above});
  }
  table.write(out, "Cords to cut", "Lengths are as tied. ADD enough for two knots.");
}

void write_pieces(std::ostream& out, const Json& pieces) {
  Table table(
      {{"piece"}, {"object"}, {"mass", "g"}, {"shape"}, {"size (mm)"}, {"hangs"}, {"eye", "mm"}});
  for (const Json& piece : pieces) {
    table.add({piece.at("name"), piece.at("object").is_null() ? Json("") : piece.at("object"),
               cell(piece.at("mass"), 1e3, 2), piece.at("shape"), sizes_of(piece), piece.at("hang"),
               piece.at("rise") == 0 ? "" : mm(piece.at("rise"))});
  }
  table.write(out, "Pieces");
}

void write_shopping(std::ostream& out, const Json& buy) {
  Table table({{"count", "×"},
               {"what"},
               {"size (mm)"},
               {"each", "g"},
               {"in all", "mm"},
               {"longest", "mm"}});
  for (const std::string kind : {"stock", "cord"}) {
    for (const Json& row : buy.at(kind + "s")) {
      const double hole = row.value("hole", 0.0);
      table.add({row.at("count").dump(), row.at(kind),
                 "Ø" + brief(1e3 * row.at("diameter").get<double>()) +
                     (hole > 0 ? ", hole " + brief(1e3 * hole) : ""),
                 "", cell(row.at("total_length"), 1e3, 0), cell(row.at("longest"), 1e3, 0)});
    }
  }
  for (const Json& row : buy.at("pieces")) {
    table.add({row.at("count").dump(), row.at(row.at("object").is_null() ? "shape" : "object"),
               sizes_of(row), cell(row.at("mass"), 1e3, 2), "", ""});
  }
  table.write(out, "What to buy", "Lengths are net. ADD for the hooks, the loops and the knots.");
}

void write_assembly(std::ostream& out, const Json& sheet) {
  std::map<std::string, const Json*> arms, cords;
  for (const Json& arm : sheet.at("arms")) arms[arm.at("name")] = &arm;
  std::string top;
  for (const Json& cord : sheet.at("cords")) {
    cords[cord.at("name")] = &cord;
    if (cord.at("from").is_null()) top = cord.at("name").get<std::string>();
  }
  const auto on_cord = [&](const std::string& name) {
    return name + " on " + cell(cords.at(name)->at("length"), 1e3, 0) + " mm";
  };
  int step = 0;
  const auto write_step = [&](const std::string& words) {
    write_wrapped(out, words, common::text("  ", ++step, ". "));
  };
  out << "Order of assembly, from the bottom up\n";
  for (const Json& name : sheet.at("assembly")) {
    const Json& arm = *arms.at(name);
    write_step(common::text(
        "Arm ", name.get<std::string>(), ": hang ", on_cord(arm.at("left")), " at the left and ",
        on_cord(arm.at("right")), " at the right. Try the loop at ", mm(arm.at("loop")),
        " mm from the left, and fix it once the arm rests ", rest_cell(arm.at("rest_angle")), "."));
  }
  write_step("Hang " + on_cord(top) + " from the ceiling.");
  out << '\n';
}

/// The table of the cords' tensions or the arms' stresses.
Table loads(const Json& rows, const std::string& first, const std::string& load,
            const std::string& unit, double scale, int decimals) {
  Table table({{first}, {load, unit}, {"safety", "×"}, {"worst in run", unit}, {"safety", "×"}});
  for (const Json& row : rows) {
    table.add({row.at("name"), cell(row.at(load), scale, decimals), safety_cell(row.at("safety")),
               cell(row.at("worst_" + load), scale, decimals),
               safety_cell(row.at("worst_safety"))});
  }
  return table;
}

}  // namespace

std::string sizes_of(const Json& object) {
  std::string sizes = object.at("diameter") == 0 ? "" : "Ø";
  std::string_view between;
  for (const char* key : {"diameter", "width", "length", "thickness"}) {
    if (object.at(key) == 0) continue;
    sizes.append(std::exchange(between, " × ")).append(brief(1e3 * object.at(key).get<double>()));
  }
  const double hole = object.at("hole");
  return hole == 0 ? sizes : sizes + ", hole " + brief(1e3 * hole);
}

void write_sheet(std::ostream& out, const Json& sheet) {
  write_overview(out, sheet);
  write_warnings(out, sheet.at("warnings"));
  write_shopping(out, sheet.at("buy"));
  write_arms(out, sheet.at("arms"));
  write_cords(out, sheet.at("cords"));
  write_pieces(out, sheet.at("pieces"));
  write_assembly(out, sheet);
  loads(sheet.at("arms"), "arm", "stress", "MPa", 1e-6, 1).write(out, "Strength of the arms");
  loads(sheet.at("cords"), "holds", "tension", "N", 1, 3)
      .write(out, "Strength of the cords, with their knots",
             "Safety is what a part can bear over what it does. Below 1, it breaks.");
  out << "Not covered\n";
  for (const Json& line : sheet.at("not_covered"))
    write_wrapped(out, line.get<std::string>(), "  - ");
}

void write_catalogue(std::ostream& out, const hooke::mobile::Catalogue& catalogue) {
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
               {"loss_time", "ms"},
               {"elongation", "×"}});
  for (const auto& [name, cord] : catalogue.cords) {
    cords.add({name, brief(1e3 * cord.diameter), brief(cord.strength), brief(cord.knot_efficiency),
               brief(1e6 * cord.torsional_rigidity), brief(1e3 * cord.loss_time),
               brief(cord.elongation)});
  }
  cords.write(out, "Cords");
  write_wrapped(
      out,
      "These are typical values. Put your own under [object.NAME], [stock.NAME] or [cord.NAME].",
      "");
}

}  // namespace builder
