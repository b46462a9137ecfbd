#include "net/remote_link.hpp"

#include <thread>
#include <utility>

#include "net/packages.hpp"
#include "net/web_socket.hpp"

// One visit to the server: its packages, and then its socket. All that waits does so on a thread of
// its own, so that frames go on.
class RemoteLink::Connection {
  public:
    explicit Connection(const Address &server)
        : thread_([this, server](std::stop_token stop) { report(Closed{visit(server, stop)}); }) {}

    void send(std::span<const uint8_t> message) { socket_.send(message); }

    std::vector<LinkEvent> take_events() {
        const std::lock_guard lock(events_lock_);
        return std::exchange(events_, {});
    }

  private:
    // Gives the reason for which it has ended.
    std::string visit(const Address &server, std::stop_token stop) try {
        const Packages packages =
            fetch_packages(server, stop, [&](Fetching news) { report(news); });
        const WebSocket::Listener listener{
            .opened = [&] { report(Opened{packages}); },
            .heard = [&](Message message) { report(std::move(message)); },
        };
        return socket_.run(server, listener, stop);
    } catch (const std::exception &error) {
        return error.what();
    }

    void report(LinkEvent event) {
        const std::lock_guard lock(events_lock_);
        events_.push_back(std::move(event));
    }

    WebSocket socket_;
    std::mutex events_lock_;
    std::vector<LinkEvent> events_;
    // It comes last, so that it is stopped and joined before the rest is destroyed.
    std::jthread thread_;
};

RemoteLink::RemoteLink(Address server) : server_(std::move(server)) {}

RemoteLink::~RemoteLink() = default;

void RemoteLink::open() {
    close();
    connection_ = std::make_unique<Connection>(server_);
}

void RemoteLink::close() {
    connection_.reset();
}

void RemoteLink::send(std::span<const uint8_t> message) {
    if (connection_) connection_->send(message);
}

std::vector<LinkEvent> RemoteLink::poll(double) {
    return connection_ ? connection_->take_events() : std::vector<LinkEvent>();
}

void RemoteLink::finish() {
    close();
}
