// `Ranks` over MPI. A failed MPI call ends every process, which is MPI's default.

#include <mpi.h>

#include <chrono>
#include <hooke/core/error.hpp>
#include <thread>

#include "common/ranks.hpp"
#include "common/text.hpp"

namespace common {
namespace {

/// MPI's own waits spin, which would take a core from the work.
template <class Ready>
void wait_until(const Ready& ready) {
  constexpr int quick_tries = 20;
  for (int i = 0; i < quick_tries; ++i) {
    if (ready()) return;
  }
  while (!ready()) std::this_thread::sleep_for(std::chrono::microseconds(100));
}

}  // namespace

Ranks::Ranks() {
  if (size() == 1) return;
  int provided = 0;
  int joined = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_size(MPI_COMM_WORLD, &joined);
  if (joined != size()) {
    MPI_Finalize();
    throw hooke::BadInput("ranks", text("the launcher started ", size(), " ranks, but MPI sees ",
                                        joined, "; use the launcher of this build's MPI"));
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &place_.rank);
}

Ranks::~Ranks() {
  if (size() > 1) MPI_Finalize();
}

void Ranks::send(int to, const std::string& message, bool confirmed) {
  MPI_Request request{};
  (confirmed ? MPI_Issend : MPI_Isend)(message.data(), static_cast<int>(message.size()), MPI_CHAR,
                                       to, 0, MPI_COMM_WORLD, &request);
  wait_until([&] {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done != 0;
  });
}

bool Ranks::has_message(int from) {
  int waiting = 0;
  MPI_Iprobe(from, 0, MPI_COMM_WORLD, &waiting, MPI_STATUS_IGNORE);
  return waiting != 0;
}

std::string Ranks::receive(int from) {
  wait_until([&] { return has_message(from); });
  MPI_Status status{};
  int length = 0;
  MPI_Probe(from, 0, MPI_COMM_WORLD, &status);
  MPI_Get_count(&status, MPI_CHAR, &length);
  std::string message(static_cast<std::size_t>(length), '\0');
  MPI_Recv(message.data(), length, MPI_CHAR, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return message;
}

}  // namespace common
