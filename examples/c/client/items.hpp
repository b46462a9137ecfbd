// What the player has, and the things to do with it that take more than one call.
#pragma once

#include "session.hpp"

constexpr uint32_t HOTBAR_SLOTS = 9;
constexpr uint32_t FIRST_STORAGE_SLOT = VXR_SLOT_OFF_HAND + 1;

// A copy of what is in a slot.
struct Stack {
    // Such as "oak_stairs", without the properties of its state.
    std::string name;
    // What it places, if anything.
    std::optional<vxr_block> block;
    bool is_bucket = false;
    uint32_t count = 0;
};

Stack stack_of(const Session &session, const vxr_item &item);
Stack stack_in(const Session &session, uint32_t slot);
// The name of a block, without the properties of its state.
std::string plain_name_of(const Session &session, vxr_block block);

// The item refers to the name, which must outlive it.
vxr_item block_item(const char *name, uint32_t count);
vxr_item bucket_item();

// In a creative world, puts a new item in the hand. What was held is put away, if there is room.
void take_new(const Session &session, const vxr_item &item);
// Brings a block to the hand from wherever the player has it, or in a creative world from nowhere.
void pick(const Session &session, vxr_block block);
// Moves a stack from the hotbar to the storage, or the other way, as far as it fits.
void move_across(const Session &session, uint32_t slot);
void swap_hands(const Session &session);
// Gives a player who has nothing something to build with, in a creative world.
void stock_hotbar(const Session &session);
