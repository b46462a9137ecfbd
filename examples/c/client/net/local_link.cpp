#include "net/local_link.hpp"

#include <iostream>
#include <utility>

namespace {

constexpr uint64_t DEFAULT_SEED = 7;
// How fast a player who gathers digs, where 1 is a bare hand. There are no tools to make.
constexpr double GATHERING_SPEED = 4;

api::Owned<vxr_world> open_world(const Options &options) {
    auto source = api::blank<vxr_source_def>();
    // A save that exists knows its own seed.
    const bool is_new = !options.save || !fs::exists(*options.save);
    source.has_seed = is_new || options.seed;
    source.seed = options.seed.value_or(is_new ? DEFAULT_SEED : 0);
    api::Owned<vxr_storage> storage;
    if (options.save) {
        storage = api::make<vxr_storage>(vxr_storage_open_file, options.save->c_str(), true);
    }
    source.storage = storage.get();

    auto def = api::defaults(vxr_world_def_init);
    // With a thread for each core, the world generates and saves beside the frames.
    def.threads = 0;
    def.meshing = false;
    return api::make<vxr_world>(vxr_world_open, &def, &source);
}

api::Owned<vxr_server> make_server(const Options &options) {
    auto def = api::defaults(vxr_server_def_init);
    if (options.gathers) def.mining_speed = GATHERING_SPEED;
    return api::make<vxr_server>(vxr_server_new, &def);
}

} // namespace

LocalLink::LocalLink(const Options &options) : server_(make_server(options)) {
    const auto world = open_world(options);
    const auto id =
        api::get<uint64_t>(vxr_server_add_world, server_.get(), "world", world.get(), nullptr);
    auto rules = api::defaults(vxr_world_rules_def_init);
    rules.creative = !options.gathers;
    api::check(vxr_server_set_world_rules(server_.get(), id, &rules));
}

void LocalLink::open() {
    close();
    client_ = api::get<uint64_t>(vxr_server_connect, server_.get());
    events_.emplace_back(Opened());
}

void LocalLink::close() {
    // This fails if the server has ended the connection first, which does no harm.
    if (client_) vxr_server_disconnect(server_.get(), client_, "the player has left");
    client_ = 0;
}

void LocalLink::send(std::span<const uint8_t> message) {
    // If the server refuses a message, it tells the client why.
    vxr_server_receive(server_.get(), client_, message.data(), message.size());
}

std::vector<LinkEvent> LocalLink::poll(double seconds) {
    uint32_t ticks;
    api::check(vxr_clock_advance(clock_.get(), seconds, &ticks, nullptr));
    for (; ticks > 0; ticks--) tick();
    return std::exchange(events_, {});
}

void LocalLink::finish() {
    // The player's last edits may still be waiting for a tick.
    tick();
    api::check(vxr_server_flush(server_.get()));
}

void LocalLink::tick() {
    vxr_server *server = server_.get();
    api::check(vxr_server_tick(server, nullptr));
    while (const auto event = api::take<vxr_server_event>(vxr_server_take_events, server)) {
        if (event->kind == VXR_SERVER_FAILED) std::cerr << event->error.message << '\n';
    }
    while (const auto message = api::take<vxr_message>(vxr_server_take_messages, server, client_)) {
        events_.emplace_back(Message(message->data, message->data + message->size));
    }
}
