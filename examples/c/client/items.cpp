#include "items.hpp"

#include <array>

namespace {

constexpr std::array FIRST_BLOCKS = {"stone", "oak_stairs", "oak_fence", "oak_door", "sand",
                                     "water", "",           "torch",     "glowstone"};
// The empty bucket lies beside the water.
constexpr uint32_t BUCKET_SLOT = 6;

// The slots from `first` up to but not including `end`.
struct Slots {
    uint32_t first;
    uint32_t end;
};

constexpr Slots HOTBAR{0, HOTBAR_SLOTS};
constexpr Slots STORAGE{FIRST_STORAGE_SLOT, VXR_SLOT_COUNT};
constexpr Slots ALL{0, VXR_SLOT_COUNT};

std::optional<uint32_t> find_slot(const Session &session, Slots slots, auto is_wanted) {
    for (uint32_t slot = slots.first; slot < slots.end; slot++) {
        if (is_wanted(stack_in(session, slot))) return slot;
    }
    return std::nullopt;
}

bool is_empty(const Stack &stack) {
    return stack.count == 0;
}

void move_all(const Session &session, uint32_t from, uint32_t to) {
    api::check(vxr_client_move_items(session.client(), from, to, VXR_ITEM_MAX_COUNT));
}

void select(const Session &session, uint32_t slot) {
    api::check(vxr_client_select(session.client(), slot));
}

// Selects an empty slot of the hotbar, if there is one, and gives the slot that is then selected.
uint32_t free_the_hand(const Session &session) {
    const uint32_t selected = session.state().selected;
    if (is_empty(stack_in(session, selected))) return selected;
    const uint32_t slot = find_slot(session, HOTBAR, is_empty).value_or(selected);
    select(session, slot);
    return slot;
}

std::string without_properties(const std::string &state) {
    return state.substr(0, state.find('['));
}

} // namespace

Stack stack_of(const Session &session, const vxr_item &item) {
    Stack stack{"item " + std::to_string(item.id), std::nullopt, item.takes_fluid != 0, item.count};
    if (item.takes_fluid) stack.name = "bucket";
    if (!item.block) return stack;
    stack.name = without_properties(item.block);
    // It may come from another world, whose blocks this one lacks.
    vxr_block block;
    if (vxr_blocks_id(session.blocks(), item.block, &block) == VXR_OK) stack.block = block;
    return stack;
}

Stack stack_in(const Session &session, uint32_t slot) {
    const auto item = api::get<vxr_item>(vxr_client_item, session.client(), slot);
    return item.count == 0 ? Stack() : stack_of(session, item);
}

std::string plain_name_of(const Session &session, vxr_block block) {
    return without_properties(api::text(vxr_blocks_name, session.blocks(), block));
}

vxr_item block_item(const char *name, uint32_t count) {
    auto item = api::blank<vxr_item>();
    item.block = name;
    item.count = count;
    return item;
}

vxr_item bucket_item() {
    auto item = api::blank<vxr_item>();
    item.takes_fluid = true;
    item.count = 1;
    return item;
}

void take_new(const Session &session, const vxr_item &item) {
    const uint32_t slot = free_the_hand(session);
    move_across(session, slot);
    api::check(vxr_client_set_item(session.client(), slot, &item));
}

void pick(const Session &session, vxr_block block) {
    const std::string name = plain_name_of(session, block);
    const auto slot =
        find_slot(session, ALL, [&](const Stack &stack) { return stack.name == name; });
    if (slot && *slot < HOTBAR_SLOTS) {
        select(session, *slot);
    } else if (slot) {
        move_all(session, *slot, free_the_hand(session));
    } else if (session.facts().is_creative) {
        take_new(session, block_item(name.c_str(), 1));
    }
}

void move_across(const Session &session, uint32_t slot) {
    const Stack moved = stack_in(session, slot);
    if (is_empty(moved)) return;
    const Slots others = slot < HOTBAR_SLOTS ? STORAGE : HOTBAR;
    const auto has_room = [&](const Stack &stack) {
        return stack.name == moved.name && stack.block == moved.block &&
               stack.count < VXR_ITEM_MAX_COUNT;
    };
    if (const auto partner = find_slot(session, others, has_room))
        move_all(session, slot, *partner);
    if (is_empty(stack_in(session, slot))) return;
    if (const auto empty = find_slot(session, others, is_empty)) move_all(session, slot, *empty);
}

void swap_hands(const Session &session) {
    const uint32_t selected = session.state().selected;
    if (is_empty(stack_in(session, selected))) {
        move_all(session, VXR_SLOT_OFF_HAND, selected);
    } else {
        move_all(session, selected, VXR_SLOT_OFF_HAND);
    }
}

void stock_hotbar(const Session &session) {
    if (!session.facts().is_creative || find_slot(session, ALL, std::not_fn(is_empty))) return;
    for (uint32_t slot = 0; slot < HOTBAR_SLOTS; slot++) {
        const vxr_item item =
            slot == BUCKET_SLOT ? bucket_item() : block_item(FIRST_BLOCKS[slot], 1);
        api::check(vxr_client_set_item(session.client(), slot, &item));
    }
}
