// The card that stands in front of a world which cannot be played yet.
#pragma once

#include <optional>

#include "loading.hpp"
#include "session.hpp"

class Card {
  public:
    enum class Choice { None, Retry, Menu };

    // Each new headline also goes to the terminal.
    Choice draw(const Session &session, const Loading &loading);
    void hide() { printed_.clear(); }

  private:
    void headline(const std::string &text);

    std::string printed_;
};
