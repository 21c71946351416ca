#pragma once

/// \file
/// What hangs from what.

#include <hooke/io/settings.hpp>
#include <hooke/mobile/design.hpp>
#include <map>

namespace hooke::mobile::detail {

using namespace hooke::detail;

struct Branch {
  std::optional<std::size_t> parent{};  ///< Empty for the top
  std::size_t side = 0;                 ///< 0 for the parent's left hook, 1 for its right
  std::array<std::size_t, 2> children{};
};

struct Tree {
  std::vector<Branch> branches;    ///< In the design's order
  std::vector<std::size_t> order;  ///< From the top, each part before those below it
};

/// Puts the part that a hook names on that hook.
inline void hook_up(const Design& design, const std::map<std::string_view, std::size_t>& places,
                    std::size_t arm, std::size_t side, std::vector<Branch>& branches) {
  const std::string& name =
      side == 0 ? std::get<Arm>(design[arm].body).left : std::get<Arm>(design[arm].body).right;
  const std::string_view key = side == 0 ? "left" : "right";
  const auto refuse = [&](const auto&... why) {
    return BadPart(arm, key, text("the ", key, " hook of ", design[arm].name, why...));
  };
  if (name.empty()) throw refuse(" is empty; name an arm or a piece to hang there");
  const auto found = places.find(name);
  if (found == places.end()) {
    std::vector<std::string_view> known;
    known.reserve(design.size());
    for (const Part& part : design) known.emplace_back(part.name);
    const std::string_view nearest = nearest_name(name, known);
    throw refuse(" is empty: there is no arm or piece '", name.substr(0, 60), "'",
                 nearest.empty() ? "" : text("; did you mean ", nearest, "?"));
  }
  Branch& child = branches[found->second];
  if (child.parent) {
    throw refuse(" holds ", name, ", which already hangs from ", design[*child.parent].name,
                 "; that makes a loop, and each part must hang from one hook");
  }
  child.parent = arm;
  child.side = side;
  branches[arm].children.at(side) = found->second;
}

/// \throws BadInput if there are no parts, or BadPart unless they make one tree.
inline Tree tree_of(const Design& design) {
  if (design.empty()) throw BadInput("piece", "a mobile needs at least one piece");
  if (design.size() > max_parts) {
    throw BadPart(
        max_parts, "piece",
        text("there are ", design.size(), " pieces and arms, past the limit of ", max_parts));
  }
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (!places.emplace(design[i].name, i).second)
      throw BadPart(i, "name", text("two parts are named ", design[i].name));
  }
  Tree tree{std::vector<Branch>(design.size()), {}};
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (!std::holds_alternative<Arm>(design[i].body)) continue;
    for (const std::size_t side : {0U, 1U}) hook_up(design, places, i, side, tree.branches);
  }

  std::vector<bool> reached(design.size());
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (!tree.branches[i].parent) tree.order.push_back(i);
  }
  const std::size_t tops = tree.order.size();
  for (std::size_t next = 0; next < tree.order.size(); ++next) {
    const std::size_t i = tree.order[next];
    reached[i] = true;
    if (!std::holds_alternative<Arm>(design[i].body)) continue;
    for (const std::size_t child : tree.branches[i].children) tree.order.push_back(child);
  }
  if (tree.order.size() < design.size()) {
    // Whatever was not reached is in a loop or below one, so going up ends in it.
    std::size_t i = 0;
    while (reached[i]) ++i;
    for (std::size_t up = 0; up < design.size(); ++up) i = *tree.branches[i].parent;
    const std::size_t above = *tree.branches[i].parent;
    throw BadPart(above, tree.branches[i].side == 0 ? "left" : "right",
                  text("there is a loop: ", design[above].name, " holds ", design[i].name,
                       ", and so hangs from itself"));
  }
  if (tops > 1) {
    throw BadPart(tree.order[1], "name",
                  text("both ", design[tree.order[0]].name, " and ", design[tree.order[1]].name,
                       " are on no hook, but only one part can hang from the ceiling"));
  }
  return tree;
}

}  // namespace hooke::mobile::detail
