#include "curves.hpp"

#include <algorithm>
#include <ctime>
#include <ostream>

#include "own/own.hpp"
#include "peer.hpp"

namespace hooke::bench {
namespace {

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// The attempts take turns, so that a slow spell of the machine falls on all alike.
void write_model(std::ostream& out, const char* model, const std::vector<Attempt>& attempts,
                 const Path& truth) {
  std::vector<double> fastest(attempts.size(), 1e9);
  std::vector<double> errors(attempts.size());
  Path path;
  path.reserve(truth.size());
  for (int round = 0; round < 15; ++round) {
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      for (double spent = 0; spent < 1e-3;) {
        path.clear();
        const double start = cpu_seconds();
        attempts[i].run(path);
        const double seconds = cpu_seconds() - start;
        fastest[i] = std::min(fastest[i], seconds);
        spent += seconds;
      }
      for (std::size_t k = 0; k < truth.size(); ++k)
        errors[i] = std::max(errors[i], (path.at(k) - truth[k]).norm());
    }
  }
  for (std::size_t i = 0; i < attempts.size(); ++i)
    out << model << ',' << attempts[i].method << ',' << attempts[i].setting << ',' << fastest[i]
        << ',' << errors[i] << '\n';
}

}  // namespace

void write_curves(std::ostream& out, const std::vector<Peer>& peers) {
  out << "model,method,setting,seconds,error\n";
  for (const auto& [name, model] : {std::pair("point", ModelKind::point),
                                    {"rigid", ModelKind::rigid},
                                    {"elastic", ModelKind::elastic}}) {
    std::vector<Attempt> attempts = own::attempts(model);
    for (const Peer& peer : peers) {
      if (peer.attempts != nullptr)
        std::ranges::move(peer.attempts(own::scenario(model, {}, 10)),
                          std::back_inserter(attempts));
    }
    write_model(out, name, attempts, own::true_path(model));
  }
  write_model(out, "1000 rigid", own::ensemble_attempts(), own::true_path(ModelKind::rigid));
}

}  // namespace hooke::bench
