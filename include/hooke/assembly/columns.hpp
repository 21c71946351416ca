#pragma once

/// \file
/// What a run of an assembly shows, by name: `bob.z`, `main.stress`, `elbow.position`.

#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

/// One number that a state gives.
struct Column {
  std::string name;       ///< As the CSV of `hooke-assembly simulate` has it
  std::string_view unit;  ///< SI
  /// What it is, for the few that tell the most of a run, such as "position"; or else empty
  std::string_view meaning{};
};

/// Reads some columns of an assembly, or of any other with the same parts.
class Columns {
 public:
  /// Those that are named, in that order; by default, all. The parts must have their names, as in
  /// `Model::assembly()`. \throws BadInput for a name that is no column.
  explicit Columns(const Assembly& rig, std::span<const std::string> names = {});

  [[nodiscard]] const std::vector<Column>& list() const { return list_; }

  /// A value for each column. Each body's turn is the one nearest to that in `turns`, if any.
  [[nodiscard]] std::vector<double> read(const Model& model, const Model::State& y,
                                         std::span<const Vec3<>> turns = {}) const;

 private:
  enum class Kind : unsigned char;
  struct Source {
    Kind kind;
    std::size_t part;
    int component;
  };
  class Reader;

  void add_all(const Assembly& rig, bool with_still_anchors);

  std::vector<Column> list_;
  std::vector<Source> sources_;
};

/// Follows each body's turn through its whole turns, from one state of a run to the next.
class TurnCounter {
 public:
  /// The spin may change by up to a turn in the time between two calls.
  const std::vector<Vec3<>>& operator()(const Model& model, const Model::State& y);

 private:
  std::vector<Vec3<>> turns_, spins_;
  double time_ = 0;
};

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/columns-inl.hpp>
#endif
