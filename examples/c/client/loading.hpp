// When the loading card comes and goes, and how full its bar is.
#pragma once

#include <algorithm>

class Loading {
  public:
    // The bar goes no further until the world is really ready.
    static constexpr float MOST_WHILE_WAITING = 0.92f;
    // A card that left sooner would only flicker.
    static constexpr double LEAST_SECONDS = 0.9;

    // Follows a frame in which `share` of the work, from 0 to 1, has been done.
    void advance(double seconds, float share, bool is_ready) {
        shown_seconds_ += seconds;
        const float earned = is_ready ? 1 : std::min(share, 1.0f) * MOST_WHILE_WAITING;
        // So the bar fills smoothly, and is full no sooner than the card may leave.
        const auto by_time = static_cast<float>(shown_seconds_ / LEAST_SECONDS);
        bar_ = std::max(bar_, std::min(earned, by_time));
        if (!is_ready) bar_ = std::min(bar_, MOST_WHILE_WAITING);
        is_over_ = is_ready && shown_seconds_ >= LEAST_SECONDS;
    }

    float bar() const { return bar_; }
    bool is_over() const { return is_over_; }

  private:
    double shown_seconds_ = 0;
    float bar_ = 0;
    bool is_over_ = false;
};
