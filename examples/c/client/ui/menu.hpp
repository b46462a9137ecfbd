// The menu: the keys, the settings, and the server's worlds and players.
#pragma once

#include <map>

#include "session.hpp"
#include "settings.hpp"

class Menu {
  public:
    enum class Choice { None, Play, Quit };

    // Drops what was typed and not entered.
    void open() { fields_.clear(); }
    // Shows why the server has refused a name.
    void refuse_name(const std::string &reason);
    Choice draw(Settings &settings, const Session &session);

  private:
    struct Field {
        std::string draft;
        // Why the last draft was refused.
        std::string refusal;
    };

    void draw_settings(Settings &settings, const Session &session);
    void draw_field(const Setting &setting, const setting::Text &kind, std::string &value);

    // By the keys of their settings.
    std::map<std::string, Field> fields_;
};
