// Another rank sends its head, hears where to start, and sends its rows and then one last message.
// Rank 0 ends by telling every rank to stop, and reading up to those last messages.

#include "common/sweep/team.hpp"

#include <hooke/core/error.hpp>

#include "common/sweep/csv.hpp"
#include "common/text.hpp"

namespace common {
namespace {

/// The first byte of a message to rank 0. The last three end a rank's messages.
constexpr char data_mark = '+';
constexpr char done_mark = '.';
constexpr char bad_input_mark = '?';
constexpr char error_mark = '!';

constexpr const char* stop_order = "stop";

/// How far a rank may run ahead of rank 0.
constexpr std::int64_t rows_in_flight = 256;

std::string packed(const SweepJob& job, const SweepResult& result) {
  return text(result.nudged ? "1" : "0", sweep_line(job, result), "\n", result.message);
}

SweepResult unpacked(const SweepJob& job, std::int64_t index, const std::string& message) {
  const std::size_t end = message.find('\n');
  std::optional<SweepResult> result = parse_sweep_line(job, index, message.substr(1, end - 1));
  if (!result)
    throw std::runtime_error(text("another rank's row ", index + 1, " is not this grid's"));
  result->nudged = message[0] == '1';
  result->message = message.substr(end + 1);
  return *result;
}

}  // namespace

SweepTeam::SweepTeam(const Ranks& ranks)
    : size_(ranks.size()), ended_(static_cast<std::size_t>(size_)) {}

SweepTeam::~SweepTeam() {
  for (int rank = 1; rank < size_; ++rank) Ranks::send(rank, stop_order);
  for (int rank = 1; rank < size_; ++rank) {
    while (!ended_[rank]) ended_[rank] = !Ranks::receive(rank).starts_with(data_mark);
  }
}

std::string SweepTeam::receive(int rank) {
  const std::string message = Ranks::receive(rank);
  if (message.starts_with(data_mark)) return message.substr(1);
  ended_[rank] = true;
  const std::string why = text("on rank ", rank, ": ", message.substr(1));
  if (message.starts_with(bad_input_mark)) throw hooke::BadInput("ranks", why);
  throw std::runtime_error(why);
}

void SweepTeam::agree(const SweepJob& job) {
  for (int rank = 1; rank < size_; ++rank) {
    if (receive(rank) != job.layout.comments) {
      throw hooke::BadInput("ranks", text("rank ", rank,
                                          " has read a different sweep; give every "
                                          "rank the same flags and the same rig file"));
    }
  }
}

void SweepTeam::run(const SweepJob& job, std::int64_t first,
                    const std::function<void(const SweepResult&)>& take) {
  for (int rank = 1; rank < size_; ++rank) Ranks::send(rank, std::to_string(first));
  std::int64_t next = first;
  const auto take_others = [&] {
    for (; next < job.size && job.owner(next, size_) != 0; ++next)
      take(unpacked(job, next, receive(job.owner(next, size_))));
  };
  job.run({first, 0, size_}, [&](const SweepResult& result) {
    take_others();
    take(result);
    ++next;
    return true;
  });
  take_others();
}

void serve_sweep(const Ranks& ranks, const std::function<SweepJob()>& read_job) {
  std::string last = done_mark + std::string("it ended early");
  std::string order;
  try {
    const SweepJob job = read_job();
    Ranks::send(0, data_mark + job.layout.comments);
    order = Ranks::receive(0);
    if (order != stop_order) {
      std::int64_t sent = 0;
      job.run({std::stoll(order), ranks.rank(), ranks.size()}, [&](const SweepResult& result) {
        Ranks::send(0, data_mark + packed(job, result), ++sent % rows_in_flight == 0);
        return !Ranks::has_message(0);
      });
    }
  } catch (const hooke::BadInput& error) {
    last = bad_input_mark + std::string(error.what());
  } catch (const std::exception& error) {
    last = error_mark + std::string(error.what());
  }
  Ranks::send(0, last);
  while (order != stop_order) order = Ranks::receive(0);
}

}  // namespace common
