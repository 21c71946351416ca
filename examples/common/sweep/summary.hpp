#pragma once

#include <map>
#include <optional>
#include <ostream>

#include "common/sweep/job.hpp"

namespace common {

/// Counts how a sweep's points ended.
class SweepSummary {
 public:
  void add(const SweepResult& result) {
    ++statuses_[result.status];
    if (!result.failed()) return;
    if (failed_++ == 0) first_failure_ = result;
  }

  [[nodiscard]] std::int64_t failed() const { return failed_; }

  /// The first `kept` rows came from an earlier run.
  void write(std::ostream& out, const SweepJob& job, const SweepView& view,
             std::int64_t kept) const {
    out << job.size << (job.size == 1 ? " point" : " points");
    const char* separator = ": ";
    for (const auto& [status, count] : statuses_) {
      out << separator << count << ' ' << status;
      separator = ", ";
    }
    out << '\n';
    for (const auto& [status, remark] : job.statuses) {
      if (statuses_.contains(status) && !remark.empty()) out << status << ": " << remark << '\n';
    }
    view.remark(out, kept);
    if (!first_failure_) return;
    out << failed_ << " failed; the first, at " << job.named(first_failure_->index);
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
  std::optional<SweepResult> first_failure_;
};

}  // namespace common
