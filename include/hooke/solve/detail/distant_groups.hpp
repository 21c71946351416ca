#pragma once

/// \file
/// Curtis, Powell and Reid's way to a sparse Jacobian: parts that have no neighbour in common can
/// be moved at once.

#include <algorithm>
#include <set>
#include <vector>

namespace hooke::detail {

/// `neighbours(i)` lists those of part i, with itself.
template <class Neighbours>
std::vector<std::vector<std::size_t>> distant_groups(std::size_t parts,
                                                     const Neighbours& neighbours) {
  std::vector<std::vector<std::size_t>> groups;
  std::vector<std::set<std::size_t>> felt(parts);  // the groups that each part feels
  for (std::size_t i = 0; i < parts; ++i) {
    std::size_t group = 0;
    const auto is_taken = [&](std::size_t j) { return felt[j].contains(group); };
    while (std::ranges::any_of(neighbours(i), is_taken)) ++group;
    if (group == groups.size()) groups.emplace_back();
    groups[group].push_back(i);
    for (const std::size_t j : neighbours(i)) felt[j].insert(group);
  }
  return groups;
}

}  // namespace hooke::detail
