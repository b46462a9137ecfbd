#include "session.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "net/identity.hpp"
#include "net/local_link.hpp"
#include "net/remote_link.hpp"

namespace {

// A save keeps a player's place and items under a name, so one who plays alone always has the same.
constexpr const char *NAME_WHEN_ALONE = "player";
// The seconds before each try at connecting again. The last one repeats.
constexpr std::array RETRY_DELAYS = {1, 2, 4, 8, 16};

// The player's own packs lie over the server's. For one who has none, voxrt's small pack lies
// under.
std::vector<fs::path> stack_of(const Packages &packages, const std::vector<fs::path> &own) {
    std::vector<fs::path> stack = packages.resource_packs;
    stack.insert(stack.end(), own.begin(), own.end());
    if (own.empty()) stack.insert(stack.begin(), assets_folder() / "pack");
    return stack;
}

// Gives a world the looks of a stack of packs, and prints the files that cannot be used.
void load_packs(vxr_world *world, const std::vector<fs::path> &paths) {
    std::vector<vxr_resource_pack> packs;
    for (const fs::path &path : paths) packs.push_back({path.c_str(), nullptr, 0, nullptr});
    const auto report =
        api::get<vxr_resource_report>(vxr_world_load_resources, world, packs.data(), packs.size());
    for (const auto &problem : std::span(report.problems, report.problem_count)) {
        std::cerr << problem.pack << ": " << problem.file << ": " << problem.cause << '\n';
    }
}

} // namespace

Session::Session(const Options &options, const std::string &name, Listener listener)
    : listener_(std::move(listener)), own_packs_(options.resource_packs), name_(name) {
    if (options.server) {
        const Address address(*options.server);
        server_ = address.authority();
        token_ = kept_token(address);
        link_ = std::make_unique<RemoteLink>(address);
    } else {
        link_ = std::make_unique<LocalLink>(options);
    }
    make_client();
    // A pack of the player's own that cannot be opened ends the program now, server or no server.
    load_packs(world(), stack_of(Packages(), own_packs_));
    reconnect();
}

std::string Session::name_to_send(const std::string &name) const {
    if (!server_) return NAME_WHEN_ALONE;
    return name.empty() ? made_up_name(token_) : name;
}

void Session::make_client() {
    auto world_def = api::defaults(vxr_world_def_init);
    world_def.threads = 0;
    auto def = api::defaults(vxr_client_def_init);
    def.radius = ENTRY_RADIUS;
    def.predict_edits = true;
    def.world = last_world_ ? last_world_->c_str() : nullptr;
    def.token = reinterpret_cast<const uint8_t *>(token_.data());
    def.token_size = token_.size();
    def.world_def = &world_def;
    client_ = api::make<vxr_client>(vxr_client_new, &def, name_to_send(name_).c_str());
    world_ = api::make<vxr_world>(vxr_client_world, client());
    blocks_ = api::make<vxr_blocks>(vxr_world_blocks, world());
}

void Session::load_resources(const Packages &packages) {
    try {
        load_packs(world(), stack_of(packages, own_packs_));
    } catch (const api::Error &error) {
        listener_.warn(std::string("The resource packs cannot be loaded: ") + error.what());
    }
}

void Session::advance(double seconds, const vxr_input &input) {
    api::check(vxr_client_frame(client(), seconds, &input, nullptr));
    send_messages();
    if (is_waiting_to_retry()) {
        absence_->seconds_to_retry -= seconds;
        if (absence_->seconds_to_retry <= 0) reconnect();
    }
    for (const LinkEvent &event : link_->poll(seconds)) {
        // What comes after a goodbye would only hide its reason.
        if (is_waiting_to_retry()) break;
        std::visit([this](const auto &news) { handle(news); }, event);
        take_events();
    }
    take_events();
    send_messages();
}

void Session::rename(const std::string &name) {
    if (!server_) return;
    if (absence_) {
        name_ = name;
        reconnect();
    } else {
        asked_name_ = name;
        api::check(vxr_client_rename(client(), name_to_send(name).c_str()));
    }
}

void Session::reconnect() {
    api::check(vxr_client_disconnect(client()));
    absence_ = Absence();
    link_->open();
}

void Session::finish() {
    send_messages();
    link_->finish();
}

void Session::handle(const Fetching &fetching) {
    absence_->fetching = fetching;
}

void Session::handle(const Opened &opened) {
    // A server that has been restarted may have other blocks and packages, so its client is new.
    if (server_) {
        make_client();
        load_resources(opened.packages);
    }
    listener_.restarted(opened.packages);
    api::check(vxr_client_connect(client()));
}

void Session::handle(const Message &message) {
    // If it cannot be used, the event VXR_CLIENT_LEFT follows with the reason.
    vxr_client_receive(client(), message.data(), message.size());
}

void Session::handle(const Closed &closed) {
    link_->close();
    api::check(vxr_client_disconnect(client()));
    const int delay = RETRY_DELAYS[std::min(failures_, RETRY_DELAYS.size() - 1)];
    absence_ = Absence{std::nullopt, closed.reason, double(delay)};
    failures_++;
}

void Session::take_events() {
    while (const auto event = api::take<vxr_client_event>(vxr_client_take_events, client())) {
        if (event->kind == VXR_CLIENT_JOINED) {
            absence_.reset();
            failures_ = 0;
        } else if (event->kind == VXR_CLIENT_ENTERED) {
            last_world_ = event->world;
        } else if (event->kind == VXR_CLIENT_RENAMED) {
            name_ = asked_name_;
        } else if (event->kind == VXR_CLIENT_LEFT && !is_waiting_to_retry()) {
            // A server that refuses a player may no longer have that world.
            if (absence_) last_world_.reset();
            handle(Closed{event->reason});
        }
        listener_.happened(*event);
    }
}

void Session::send_messages() {
    while (const auto message = api::take<vxr_message>(vxr_client_take_messages, client())) {
        link_->send({message->data, message->size});
    }
}

vxr_client_state Session::state() const {
    return api::get<vxr_client_state>(vxr_client_get_state, client());
}

vxr_client_session Session::facts() const {
    return api::get<vxr_client_session>(vxr_client_get_session, client());
}

int Session::radius_for(int distance) const {
    return std::min(distance, int(facts().max_radius));
}

vxr_body Session::body() const {
    return api::get<vxr_body>(vxr_client_body, client());
}
