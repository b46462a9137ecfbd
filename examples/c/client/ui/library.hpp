// Every block, to search and to take from in a creative world.
#pragma once

#include "ui/slots.hpp"

class Library {
  public:
    // It takes so many rows of the current window, under a field to search in.
    void draw(const Session &session, Renderer &renderer, float rows);

  private:
    std::string query_;
};
