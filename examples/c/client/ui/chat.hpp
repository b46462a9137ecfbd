// What players and the server have said, and the field to say something in.
#pragma once

#include <deque>

#include "session.hpp"

class Chat {
  public:
    // Each line also goes to the terminal. One with no speaker is the server's, or the client's
    // own.
    void add(const char *speaker, const std::string &text);

    // The lines of the last few seconds.
    void draw_recent() const;
    void open();
    // All lines, and the field. Says whether it stays open.
    bool draw_panel(const Session &session);

  private:
    struct Line {
        std::string text;
        bool is_notice;
        double time;
    };

    static void draw_line(const Line &line);
    bool say(const Session &session);

    std::deque<Line> lines_;
    std::string draft_;
    bool needs_focus_ = false;
};
