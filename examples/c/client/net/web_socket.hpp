// One WebSocket connection, with libwebsockets.
#pragma once

#include <libwebsockets.h>

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "net/address.hpp"
#include "net/link.hpp"

class WebSocket {
  public:
    struct Listener {
        std::function<void()> opened;
        std::function<void(Message)> heard;
    };

    WebSocket();

    // Connects and carries messages until the connection ends, and then gives the reason. Once it
    // is told to stop, it still sends what is waiting.
    std::string run(const Address &server, Listener listener, std::stop_token stop);
    // Any thread may call this.
    void send(std::span<const uint8_t> message);

  private:
    static int on_event(lws *socket, lws_callback_reasons event, void *, void *data, size_t size);
    // Each of these says whether the connection goes on.
    bool handle(lws_callback_reasons event, const char *data, size_t size);
    bool receive(const char *part, size_t size);
    bool write_next();
    bool end(const std::string &reason);

    void expect_news();

    Listener listener_;
    std::stop_token stop_;
    // It is set while the connection is open.
    lws *socket_ = nullptr;
    std::optional<std::string> end_reason_;
    // The parts of a message that have come so far.
    Message incoming_;
    std::mutex outgoing_lock_;
    // Each has LWS_PRE bytes of room in front, for the header of its frame.
    std::deque<Message> outgoing_;
    // It comes last, since destroying it calls `on_event`.
    std::unique_ptr<lws_context, void (*)(lws_context *)> context_{nullptr, lws_context_destroy};
};
