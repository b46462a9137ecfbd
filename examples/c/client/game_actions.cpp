// The part of the game that answers keys and buttons.

#include "game.hpp"
#include "text.hpp"
#include "ui/hud.hpp"

namespace {

std::optional<uint32_t> button_of(Action action) {
    if (action == Action::Attack) return VXR_BUTTON_ATTACK;
    if (action == Action::Use) return VXR_BUTTON_USE;
    if (action == Action::Pick) return VXR_BUTTON_PICK;
    return std::nullopt;
}

} // namespace

Window::Listener Game::window_listener() {
    return {
        .key =
            [this](int key, bool is_down) {
                gui_.key(key, is_down);
                controls_.press(Device::Keyboard, key, is_down);
            },
        .typed =
            [this](unsigned character) {
                if (!is_at_controls_) gui_.typed(character);
            },
        .button =
            [this](int button, bool is_down) {
                if (!is_at_controls_) gui_.button(button, is_down);
                controls_.press(Device::Mouse, button, is_down);
            },
        .scrolled =
            [this](double notches) {
                is_at_controls_ ? controls_.scroll(notches) : gui_.scrolled(notches);
            },
        .turned = [this](glm::vec2 motion) { controls_.turn(motion); },
        .lost_focus =
            [this] {
                if (is_at_controls_) show(Panel::Menu);
            },
    };
}

void Game::act(const ActionEvent &event) {
    if (panel_ != Panel::None || !is_in_world()) {
        if (event.is_down) act_in_panel(event);
    } else if (const auto button = button_of(event.action)) {
        api::check(vxr_client_set_button(session_.client(), *button, event.is_down));
    } else if (event.is_down) {
        act_in_world(event.action);
    }
}

void Game::act_in_panel(const ActionEvent &event) {
    const bool is_typing = event.device == Device::Keyboard && ImGui::GetIO().WantTextInput;
    const bool is_back_button = event.device == Device::Gamepad && event.action == Action::Sneak;
    if (event.action == Action::Menu) {
        // In the menu, Escape first leaves the field that is being typed in.
        if (panel_ == Panel::Menu && is_typing) return;
        show(panel_ == Panel::None ? Panel::Menu : Panel::None);
    } else if (is_back_button) {
        show(Panel::None);
    } else if (panel_ == Panel::Inventory && is_in_world() && !is_typing) {
        const auto slot = inventory_.pointed_slot();
        if (event.action == Action::Drop && slot)
            api::check(vxr_client_drop_items(session_.client(), *slot, 1));
        if (event.action == Action::Inventory) show(Panel::None);
    }
}

void Game::act_in_world(Action action) {
    vxr_client *client = session_.client();
    switch (action) {
    case Action::Menu:
        return show(Panel::Menu);
    case Action::Inventory:
        return show(Panel::Inventory);
    case Action::Chat:
        return show(Panel::Chat);
    case Action::Fly:
        return api::check(vxr_client_toggle_flight(client));
    case Action::Respawn:
        return api::check(vxr_client_respawn(client));
    case Action::Torch:
        settings_.held_torch = !settings_.held_torch;
        return;
    case Action::Night:
        is_night_ = !is_night_;
        return;
    case Action::Statistics:
        shows_statistics_ = !shows_statistics_;
        if (shows_statistics_) std::ranges::for_each(statistics(session_, camera_), print_line);
        return;
    case Action::Camera:
        camera_mode_ = (camera_mode_ + 1) % (VXR_CAMERA_FRONT + 1);
        return;
    default:
        return act_on_items(action);
    }
}

void Game::act_on_items(Action action) {
    const uint32_t selected = session_.state().selected;
    const auto select = [&](uint32_t slot) {
        api::check(vxr_client_select(session_.client(), slot % HOTBAR_SLOTS));
    };
    if (action >= Action::FirstSlot && action <= Action::LastSlot) {
        select(uint32_t(action) - uint32_t(Action::FirstSlot));
    } else if (action == Action::NextSlot) {
        select(selected + 1);
    } else if (action == Action::PreviousSlot) {
        select(selected + HOTBAR_SLOTS - 1);
    } else if (action == Action::Drop) {
        api::check(vxr_client_drop_items(session_.client(), selected, 1));
    } else if (action == Action::SwapHands) {
        swap_hands(session_);
    }
}

void Game::show(Panel panel) {
    if (panel_ == Panel::Menu) keep_settings();
    panel_ = panel;
    if (panel == Panel::Chat) chat_.open();
    if (panel == Panel::Inventory) inventory_.open();
    if (panel == Panel::Menu) {
        menu_.open();
        has_seen_menu_ = true;
    }
    follow_focus();
}

// Gives the keys and the pointer to the body, or takes them from it.
void Game::follow_focus() {
    const bool is_at_controls = panel_ == Panel::None && is_in_world();
    if (is_at_controls != is_at_controls_) controls_.release_all();
    is_at_controls_ = is_at_controls;
    window_.capture_pointer(is_at_controls);
    api::check(vxr_client_set_active(session_.client(), is_at_controls));
}
