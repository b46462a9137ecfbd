// The player's side of a game: a voxrt client, and the link that keeps it joined to its server.
#pragma once

#include <functional>

#include "api.hpp"
#include "net/link.hpp"
#include "options.hpp"

class Session {
  public:
    struct Listener {
        // A connection has opened, and there is a new client. Nothing of the last one may be kept.
        std::function<void(const Packages &)> restarted;
        std::function<void(const vxr_client_event &)> happened;
        std::function<void(const std::string &)> warn;
    };

    // Why the player is not in a world.
    struct Absence {
        // The file of a package that is on its way.
        std::optional<Fetching> fetching;
        // Why the last connection has ended, while the next one waits.
        std::optional<std::string> failure;
        double seconds_to_retry = 0;
    };

    Session(const Options &options, const std::string &name, Listener listener);

    // Runs the ticks of a frame, and carries their messages.
    void advance(double seconds, const vxr_input &input);
    // A server may refuse it. Then the event VXR_CLIENT_RENAME_REFUSED follows, and `name` stays.
    void rename(const std::string &name);
    // It is empty if it is made up.
    const std::string &name() const { return name_; }
    void reconnect();
    // Sends and saves what is left.
    void finish();

    vxr_client *client() const { return client_.get(); }
    // The client's copy of the world, which is the one to draw.
    vxr_world *world() const { return world_.get(); }
    const vxr_blocks *blocks() const { return blocks_.get(); }
    // Its pointers hold until this is called again.
    vxr_client_state state() const;
    // Likewise.
    vxr_client_session facts() const;
    vxr_body body() const;
    // As much of a distance, in sections, as the server allows.
    int radius_for(int distance) const;

    // It has no value while the player is joined.
    const std::optional<Absence> &absence() const { return absence_; }
    // The server's address, or none when playing alone.
    const std::optional<std::string> &server() const { return server_; }

    // A client first asks for this radius, so that what is near comes first and can be counted.
    static constexpr uint32_t ENTRY_RADIUS = 2;

  private:
    std::string name_to_send(const std::string &name) const;
    void make_client();
    void load_resources(const Packages &packages);
    void handle(const Fetching &fetching);
    void handle(const Opened &opened);
    void handle(const Message &message);
    void handle(const Closed &closed);
    void take_events();
    void send_messages();
    bool is_waiting_to_retry() const { return absence_ && absence_->failure; }

    Listener listener_;
    std::optional<std::string> server_;
    std::vector<fs::path> own_packs_;
    std::string name_;
    // The last one that the server was asked for.
    std::string asked_name_;
    std::string token_;
    // The world to return to after a lost connection.
    std::optional<std::string> last_world_;
    std::unique_ptr<Link> link_;
    api::Owned<vxr_client> client_;
    api::Owned<vxr_world> world_;
    api::Owned<vxr_blocks> blocks_;
    std::optional<Absence> absence_;
    // The connections that have failed in a row.
    size_t failures_ = 0;
};
