#pragma once

#include <hooke/assembly/columns.hpp>

#include "common/sweep/job.hpp"

namespace rigs {

/// Draws an assembly's sweep, and says where its liveliest column moves least and most.
class SpanView final : public common::SweepView {
 public:
  /// A result has the least and then the most of each column. `chosen` are the places of those to
  /// draw; with none, they are those that move most. The job must outlive this.
  SpanView(const common::SweepJob& job, const std::vector<hooke::assembly::Column>& columns,
           std::vector<std::size_t> chosen, std::string title, std::string subtitle);

  void add(const common::SweepResult& result) override;
  void draw(std::ostream& svg) const override;
  void remark(std::ostream& out, std::int64_t kept) const override;

 private:
  /// A column's range in one run.
  struct Extreme {
    double range;
    std::int64_t index = 0;
  };

  struct Curve {
    hooke::assembly::Column column;
    std::size_t place;
    common::HeatMap ranges;
    common::Trace least{}, most{};
    Extreme narrowest{HUGE_VAL}, widest{-1};
    double size = 0;
  };

  [[nodiscard]] std::vector<const Curve*> lively() const;

  const common::SweepJob* job_;
  bool is_chosen_;
  std::string title_, subtitle_;
  std::vector<Curve> curves_;
};

}  // namespace rigs
