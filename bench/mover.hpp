#pragma once

/// \file
/// A scenario as one library steps it.

#include <vector>

namespace hooke::bench {

class Mover {
 public:
  virtual ~Mover() = default;

  /// s
  [[nodiscard]] virtual double step() const = 0;

  virtual void restart() = 0;
  virtual void advance(int steps) = 0;

  /// J, from any fixed level.
  [[nodiscard]] virtual double energy() = 0;

  /// Where things are, such as the phone's landmarks; m.
  [[nodiscard]] virtual std::vector<double> outcome() = 0;
};

}  // namespace hooke::bench
