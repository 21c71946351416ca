#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "common/point.hpp"

namespace common {

/// Collects a time series of any length for plotting, in bounded memory. Consecutive samples share
/// a bucket that remembers its lowest and highest, and neighbouring buckets merge as the series
/// grows, so the envelope and every peak that a plot could show survive.
class Trace {
 public:
  /// A series of up to `capacity` finite samples is kept exactly.
  Trace() : Trace(4096) {}
  explicit Trace(std::size_t capacity)
      : max_buckets_(2 * std::max<std::size_t>(1, (capacity + 3) / 4)) {}

  void add(double x, double y) {
    const Sample sample{.index = count_++, .point = {x, y}};
    if (sample.index == 0) first_ = sample;
    last_ = sample;

    if (sample.index == buckets_.size() * bucket_size_) {
      if (buckets_.size() == max_buckets_) merge_pairs();
      buckets_.emplace_back();
    }
    buckets_.back().add(sample);
  }

  /// The samples kept, in order. The first and last are always among them, and so is a non-finite
  /// sample from each bucket that had any, to break the line.
  std::vector<Point> points() const {
    if (count_ == 0) return {};
    std::vector<Sample> kept{first_, last_};
    for (const Bucket& bucket : buckets_) {
      for (const auto& sample : {bucket.low, bucket.high, bucket.gap}) {
        if (sample) kept.push_back(*sample);
      }
    }
    std::ranges::sort(kept, {}, &Sample::index);

    std::vector<Point> result;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (i == 0 || kept[i].index != kept[i - 1].index) result.push_back(kept[i].point);
    }
    return result;
  }

 private:
  struct Sample {
    std::uint64_t index = 0;
    Point point;
  };

  struct Bucket {
    std::optional<Sample> low, high, gap;

    /// A tie replaces only `high`, so that a bucket of two samples loses neither.
    void add(const Sample& sample) {
      if (!is_finite(sample.point)) {
        gap = sample;
        return;
      }
      if (!low || sample.point.y < low->point.y) low = sample;
      if (!high || sample.point.y >= high->point.y) high = sample;
    }
  };

  void merge_pairs() {
    for (std::size_t i = 0; i < max_buckets_ / 2; ++i) {
      Bucket merged = buckets_[2 * i];
      const Bucket& next = buckets_[2 * i + 1];
      for (const auto& sample : {next.low, next.high, next.gap}) {
        if (sample) merged.add(*sample);
      }
      buckets_[i] = merged;
    }
    buckets_.resize(max_buckets_ / 2);
    bucket_size_ *= 2;
  }

  std::size_t max_buckets_;
  std::uint64_t bucket_size_ = 2;
  std::uint64_t count_ = 0;
  std::vector<Bucket> buckets_;
  Sample first_;
  Sample last_;
};

}  // namespace common
