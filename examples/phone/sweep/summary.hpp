#pragma once

#include <map>
#include <optional>
#include <ostream>

#include "phone/sweep/job.hpp"

namespace app {

/// Counts how a sweep's points ended.
class SweepSummary {
 public:
  void add(const SweepResult& result) {
    ++statuses_[result.status];
    if (result.nudged) ++nudged_;
    if (!result.failed()) return;
    if (failed_++ == 0) first_failure_ = result;
  }

  [[nodiscard]] std::int64_t failed() const { return failed_; }

  /// The first `kept` rows came from an earlier run.
  void write(std::ostream& out, const SweepJob& job, std::int64_t kept) const {
    out << job.size << (job.size == 1 ? " point" : " points");
    const char* separator = ": ";
    for (const auto& [status, count] : statuses_) {
      out << separator << count << ' ' << status;
      separator = ", ";
    }
    out << '\n';
    if (statuses_.contains("cut_short"))
      out << "cut_short: the exchange was still under way; a longer --duration would finish it\n";
    if (statuses_.contains("died"))
      out << "died: eta is high only because damping took the motion; go by transfer\n";
    if (nudged_ > 0) {
      out << nudged_ << (kept > 0 ? " of the new starts" : " of the starts")
          << " had no swing, and were nudged by 0.5° of alpha\n";
    }
    if (!first_failure_) return;
    out << failed_ << " failed; the first, at";
    const std::vector<double> point = job.point(first_failure_->index);
    for (std::size_t i = 0; i < point.size(); ++i) out << ' ' << job.keys[i] << '=' << point[i];
    out << ": " << (first_failure_->index < kept ? failure_again(job) : first_failure_->message)
        << '\n';
  }

 private:
  /// A kept row has no message, so its point is run again.
  [[nodiscard]] std::string failure_again(const SweepJob& job) const {
    std::string message = first_failure_->status;
    job.run({.first = first_failure_->index}, [&](const SweepResult& result) {
      if (result.failed()) message = result.message;
      return false;
    });
    return message;
  }

  std::map<std::string, std::int64_t> statuses_;
  std::int64_t failed_ = 0;
  std::int64_t nudged_ = 0;
  std::optional<SweepResult> first_failure_;
};

}  // namespace app
