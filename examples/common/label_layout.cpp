#include "common/label_layout.hpp"

#include <algorithm>

namespace common {
namespace {

/// Labels that touch, and so move as one.
struct Cluster {
  std::vector<LabelPlace*> labels;
  double width = 0;

  /// The left edge at which the labels' displacements cancel, kept inside the strip.
  double left(double strip_width) const {
    double sum = 0;
    double offset = 0;
    for (const LabelPlace* label : labels) {
      sum += label->centre - label->width / 2 - offset;
      offset += label->width;
    }
    return std::max(0.0, std::min(sum / static_cast<double>(labels.size()), strip_width - width));
  }
};

/// Spreads the labels of one row. Returns whether they fit.
bool spread_row(std::vector<LabelPlace>& places, int row, double width) {
  std::vector<Cluster> clusters;
  for (LabelPlace& place : places) {
    if (place.row != row) continue;
    Cluster cluster{{&place}, place.width};
    while (!clusters.empty() &&
           clusters.back().left(width) + clusters.back().width > cluster.left(width)) {
      const Cluster& before = clusters.back();
      cluster.labels.insert(cluster.labels.begin(), before.labels.begin(), before.labels.end());
      cluster.width += before.width;
      clusters.pop_back();
    }
    clusters.push_back(cluster);
  }

  for (const Cluster& cluster : clusters) {
    if (cluster.width > width && cluster.labels.size() > 1) return false;
    double edge = cluster.left(width);
    for (LabelPlace* label : cluster.labels) {
      label->centre = edge + label->width / 2;
      edge += label->width;
    }
  }
  return true;
}

}  // namespace

std::vector<LabelPlace> spread_labels(std::span<const LabelPlace> wanted, double width) {
  // This ends at the latest when each label has a row to itself.
  for (int rows = 1;; ++rows) {
    std::vector<LabelPlace> places(wanted.begin(), wanted.end());
    for (int i = 0; LabelPlace & place : places) place.row = i++ % rows;
    bool fits = true;
    for (int row = 0; row < rows && fits; ++row) fits = spread_row(places, row, width);
    if (fits) return places;
  }
}

}  // namespace common
