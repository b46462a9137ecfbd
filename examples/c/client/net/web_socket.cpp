#include "net/web_socket.hpp"

#include "net/http.hpp"

namespace {

// The protocol's limit for a message from a server.
constexpr size_t MOST_MESSAGE_BYTES = 16 << 20;
constexpr size_t READ_BYTES = 64 << 10;

} // namespace

WebSocket::WebSocket() {
    static const lws_protocols PROTOCOLS[] = {{"voxrt", on_event, 0, READ_BYTES, 0, nullptr, 0},
                                              {}};
    // Its failures reach the player as the reason for which a connection has ended.
    lws_set_log_level(0, nullptr);
    lws_context_creation_info info{};
    info.port = CONTEXT_PORT_NO_LISTEN;
    info.protocols = PROTOCOLS;
    info.options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    info.timeout_secs = PATIENCE_SECONDS;
    info.pt_serv_buf_size = READ_BYTES;
    // Otherwise it would follow the variable http_proxy, even to a server on this machine.
    info.http_proxy_address = "";
    info.gid = -1;
    info.uid = -1;
    info.user = this;
    context_.reset(lws_create_context(&info));
    if (!context_) throw std::runtime_error("libwebsockets cannot start");
}

std::string WebSocket::run(const Address &server, Listener listener, std::stop_token stop) {
    listener_ = std::move(listener);
    stop_ = stop;
    const std::stop_callback wake(stop, [this] { lws_cancel_service(context_.get()); });

    const std::string path = server.path + "ws";
    const std::string authority = server.authority();
    lws_client_connect_info info{};
    info.context = context_.get();
    info.address = server.host.c_str();
    info.port = server.port;
    info.host = authority.c_str();
    info.path = path.c_str();
    info.ssl_connection = server.uses_tls ? LCCSCF_USE_SSL : 0;
    info.local_protocol_name = "voxrt";
    if (!lws_client_connect_via_info(&info)) end("the server cannot be reached");
    while (!end_reason_) {
        if (stop.stop_requested() && !socket_) break;
        if (lws_service(context_.get(), 0) < 0) break;
    }
    return end_reason_.value_or("the connection has ended");
}

void WebSocket::send(std::span<const uint8_t> message) {
    Message frame(LWS_PRE + message.size());
    std::copy(message.begin(), message.end(), frame.begin() + LWS_PRE);
    const std::lock_guard lock(outgoing_lock_);
    outgoing_.push_back(std::move(frame));
    // This is the one call that another thread may make. It wakes `run`.
    lws_cancel_service(context_.get());
}

int WebSocket::on_event(lws *socket, lws_callback_reasons event, void *, void *data, size_t size) {
    auto *self = static_cast<WebSocket *>(lws_context_user(lws_get_context(socket)));
    if (event == LWS_CALLBACK_CLIENT_ESTABLISHED) self->socket_ = socket;
    return self->handle(event, static_cast<const char *>(data), size) ? 0 : -1;
}

bool WebSocket::handle(lws_callback_reasons event, const char *data, size_t size) {
    switch (event) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        expect_news();
        listener_.opened();
        return true;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        expect_news();
        return receive(data, size);
    case LWS_CALLBACK_EVENT_WAIT_CANCELLED:
        if (socket_) lws_callback_on_writable(socket_);
        return true;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_next();
    case LWS_CALLBACK_TIMER:
        return end("the server does not answer");
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        return end(std::string("the server's socket cannot be opened: ") + (data ? data : "?"));
    case LWS_CALLBACK_CLIENT_CLOSED:
        socket_ = nullptr;
        return end("the connection is lost");
    default:
        return true;
    }
}

// A server sends something in every tick, so silence means that it has stopped or is cut off.
void WebSocket::expect_news() {
    lws_set_timer_usecs(socket_, PATIENCE_SECONDS * LWS_USEC_PER_SEC);
}

bool WebSocket::receive(const char *part, size_t size) {
    if (incoming_.size() + size > MOST_MESSAGE_BYTES) {
        return end("the server has sent a message of over 16 MiB");
    }
    incoming_.insert(incoming_.end(), part, part + size);
    if (lws_is_final_fragment(socket_)) {
        listener_.heard(std::move(incoming_));
        incoming_.clear();
    }
    return true;
}

bool WebSocket::write_next() {
    const std::lock_guard lock(outgoing_lock_);
    if (outgoing_.empty()) {
        if (!stop_.stop_requested()) return true;
        lws_close_reason(socket_, LWS_CLOSE_STATUS_NORMAL, nullptr, 0);
        // The loop goes on until the server has answered that.
        return false;
    }
    Message &frame = outgoing_.front();
    if (lws_write(socket_, frame.data() + LWS_PRE, frame.size() - LWS_PRE, LWS_WRITE_BINARY) < 0) {
        return end("the connection is lost");
    }
    outgoing_.pop_front();
    lws_callback_on_writable(socket_);
    return true;
}

bool WebSocket::end(const std::string &reason) {
    if (!end_reason_) end_reason_ = reason;
    // A timer ends a connection in the middle of a wait, which must end too.
    if (context_) lws_cancel_service(context_.get());
    return false;
}
