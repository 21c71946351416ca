#pragma once

#include <optional>
#include <string>

namespace common {

/// This process's place among those that an MPI launcher started.
struct Launch {
  int rank = 0;
  int size = 1;
};

/// Read from the environment, without MPI. Empty if no launcher started this process.
std::optional<Launch> launch();

/// Messages between the launcher's processes, delivered in order. MPI is initialised only if there
/// are several. Make one at most, and use it on the main thread.
class Ranks {
 public:
  /// Throws hooke::BadInput if there are several processes and this build cannot join them.
  Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks();  // NOLINT(performance-trivially-destructible): with MPI, it finalises

  [[nodiscard]] int rank() const { return place_.rank; }
  [[nodiscard]] int size() const { return place_.size; }

  /// With `confirmed`, returns only once the message is being read, so that no backlog can grow.
  static void send(int to, const std::string& message, bool confirmed = false);
  static bool has_message(int from);
  static std::string receive(int from);

 private:
  Launch place_ = launch().value_or(Launch{});
};

}  // namespace common
