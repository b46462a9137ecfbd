// The inventory panel: the storage, the hotbar and the off hand.
#pragma once

#include "ui/library.hpp"

class Inventory {
  public:
    void open() { carried_ = {}; }
    // Says whether it stays open.
    bool draw(const Session &session, Renderer &renderer);
    // The slot under the pointer.
    std::optional<uint32_t> pointed_slot() const { return pointed_slot_; }

  private:
    // The items that follow the pointer. They stay in their slot until they are put down, so
    // closing the panel or losing the connection loses none.
    struct Carried {
        uint32_t slot = 0;
        uint32_t count = 0;
    };

    void draw_slots(const Session &session, Renderer &renderer);
    void draw_one(const Session &session, Renderer &renderer, uint32_t slot);
    void draw_carried(const Session &session, Renderer &renderer) const;
    void click(const Session &session, bool is_right_button);
    void put_down(const Session &session, uint32_t slot, uint32_t count);

    Library library_;
    Carried carried_;
    std::optional<uint32_t> pointed_slot_;
};
