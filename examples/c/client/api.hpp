// The conventions of voxrt's C API, in C++: results become exceptions, and outputs become values.
#pragma once

#include <voxrt.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace api {

struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void check(vxr_result result) {
    if (result != VXR_OK) throw Error(vxr_last_error());
}

struct Free {
    void operator()(vxr_blocks *owner) const { vxr_blocks_free(owner); }
    void operator()(vxr_bytes *owner) const { vxr_bytes_free(owner); }
    void operator()(vxr_client *owner) const { vxr_client_free(owner); }
    void operator()(vxr_clock *owner) const { vxr_clock_free(owner); }
    void operator()(vxr_image *owner) const { vxr_image_free(owner); }
    void operator()(vxr_mesh *owner) const { vxr_mesh_free(owner); }
    void operator()(vxr_mesher *owner) const { vxr_mesher_free(owner); }
    void operator()(vxr_resources *owner) const { vxr_resources_free(owner); }
    void operator()(vxr_scene *owner) const { vxr_scene_free(owner); }
    void operator()(vxr_server *owner) const { vxr_server_free(owner); }
    void operator()(vxr_storage *owner) const { vxr_storage_free(owner); }
    void operator()(vxr_world *owner) const { vxr_world_free(owner); }
};

template <class T> using Owned = std::unique_ptr<T, Free>;

// A struct that a later release may make longer.
template <class T>
concept Growing = requires(T value) {
    value.struct_size;
};

// A value of zeros, which knows its own size if it must.
template <class T> T blank() {
    T value{};
    if constexpr (Growing<T>) value.struct_size = sizeof value;
    return value;
}

// A struct as its _init function fills it.
template <class T> T defaults(vxr_result (*init)(T *, size_t)) {
    T value;
    check(init(&value, sizeof value));
    return value;
}

// Calls a function whose last parameter receives a value.
template <class T> T get(auto function, auto... arguments) {
    T value = blank<T>();
    check(function(arguments..., &value));
    return value;
}

// Calls a function whose last parameter receives an owner.
template <class T> Owned<T> make(auto function, auto... arguments) {
    return Owned<T>(get<T *>(function, arguments...));
}

// Calls a function that ends in `out, capacity, count`, and gives the count.
template <class T> size_t fill(T *out, size_t capacity, auto function, auto... arguments) {
    if constexpr (Growing<T>) {
        return get<size_t>(function, arguments..., out, capacity, sizeof(T));
    } else {
        return get<size_t>(function, arguments..., out, capacity);
    }
}

// The whole of such a function's list.
template <class T> std::vector<T> list(auto function, auto... arguments) {
    std::vector<T> items(fill<T>(nullptr, 0, function, arguments...));
    fill(items.data(), items.size(), function, arguments...);
    return items;
}

// The next item of a _take_ function, if there is one.
template <class T> std::optional<T> take(auto function, auto... arguments) {
    T item = blank<T>();
    if (fill(&item, 1, function, arguments...) == 0) return std::nullopt;
    return item;
}

// The text of a function that lists its bytes.
std::string text(auto function, auto... arguments) {
    return list<char>(function, arguments...).data();
}

} // namespace api
