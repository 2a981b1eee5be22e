#include "simulator/kernels/correction.h"

#include <algorithm>

namespace roofcast {
namespace {

// A case this many octaves past the last measured one still counts as covered.
constexpr float kCoverageSlack = 0.3F;
// Tile steps leave a mechanism's time level for most of an octave, so a correction may fall only this fast.
constexpr float kSteepestFall = 0.12F;

}  // namespace

Correction::Correction(const FitChoice& choice) : own_(choice.own) {
  if (choice.fit == nullptr) return;
  features_ = feature_count(choice.fit->family);
  lowest_ = choice.fit->lowest;
  highest_ = choice.fit->highest;
  for (size_t b = 0; b < choice.fit->correction.size(); ++b) {
    const Bump& bump = choice.fit->correction[b];
    heights_[b] = bump.height;
    for (int f = 0; f < features_; ++f) {
      centres_[f][b] = bump.centre[f];
      inverse_widths_[f][b] = 1 / bump.width[f];
    }
  }
}

float Correction::log_factor(const Features& features) const {
  constexpr size_t kLanes = 4;
  std::array<float, kLanes> sums{};
  for (size_t first = 0; first < kMostBumps; first += kLanes) {
    std::array<float, kLanes> inside{1, 1, 1, 1};
    for (int f = 0; f < features_; ++f) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const float offset = (features[f] - centres_[f][first + lane]) * inverse_widths_[f][first + lane];
        inside[lane] -= offset * offset;
      }
    }
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const float positive = (inside[lane] + std::abs(inside[lane])) / 2;
      sums[lane] += heights_[first + lane] * positive * positive;
    }
  }
  return std::clamp(sums[0] + sums[1] + sums[2] + sums[3], -kLargestLogCorrection, kLargestLogCorrection);
}

bool Correction::covers(const Features& features) const {
  for (int f = 0; f < features_; ++f) {
    if (features[f] < lowest_[f] - kCoverageSlack || features[f] > highest_[f] + kCoverageSlack) return false;
  }
  return own_;
}

CorrectionCurve::CorrectionCurve(const FitChoice& choice, int64_t smallest,
                                 const std::function<Sample(int64_t)>& sample)
    : first_octave_(std::bit_width(static_cast<uint64_t>(smallest)) - 1) {
  factors_.fill(1);
  if (choice.fit == nullptr) return;
  const Correction correction(choice);
  std::array<float, kKnots> raised{};
  std::array<float, kKnots> allowed_fall{};  // From the knot before.
  double previous_s = 0;
  for (int knot = 0; knot < kKnots; ++knot) {
    const int64_t size = int64_t{1} << (first_octave_ + knot);
    const auto [features, time_s] = sample(size);
    raised[knot] = knot + 1 < kKnots ? correction.log_factor(features) : 0;
    if (knot > 0) allowed_fall[knot] = std::min(static_cast<float>(1 - previous_s / time_s), kSteepestFall);
    previous_s = time_s;
    if (!correction.covers(features)) continue;
    if (largest_covered_ == 0) smallest_covered_ = size;
    largest_covered_ = size;
  }
  // Halfway between the least curve above and the greatest below that fall no faster than allowed.
  std::array<float, kKnots> lowered = raised;
  for (int knot = 1; knot < kKnots; ++knot) {
    raised[knot] = std::max(raised[knot], raised[knot - 1] - allowed_fall[knot]);
    const int back = kKnots - knot;
    lowered[back - 1] = std::min(lowered[back - 1], lowered[back] + allowed_fall[back]);
  }
  for (int knot = 0; knot < kKnots; ++knot) factors_[knot] = std::exp((raised[knot] + lowered[knot]) / 2);
}

}  // namespace roofcast
