// All that C++ needs on top of voxrt.h: exceptions, owners that free themselves, and sized structs.
#pragma once

#include <voxrt.h>

#include <memory>
#include <stdexcept>

namespace vxr {

struct Error : std::runtime_error {
    explicit Error(vxr_result code) : std::runtime_error(vxr_last_error()), code(code) {}
    vxr_result code;
};

inline void check(vxr_result result) {
    if (result != VXR_OK) throw Error(result);
}

struct Free {
    void operator()(vxr_blocks *it) const { vxr_blocks_free(it); }
    void operator()(vxr_job *it) const { vxr_job_free(it); }
    void operator()(vxr_mesh *it) const { vxr_mesh_free(it); }
    void operator()(vxr_runner *it) const { vxr_runner_free(it); }
    void operator()(vxr_terrain *it) const { vxr_terrain_free(it); }
    void operator()(vxr_world *it) const { vxr_world_free(it); }
};

template <class T> using Owner = std::unique_ptr<T, Free>;

// Calls a function whose last argument hands out an owner.
template <class T, class Function, class... Arguments>
Owner<T> make(Function function, Arguments... arguments) {
    T *made = nullptr;
    check(function(arguments..., &made));
    return Owner<T>(made);
}

// Takes one mesh or one job from a world, or none if there is none.
template <class T>
Owner<T> take(vxr_result (*function)(vxr_world *, T **, size_t, size_t *), vxr_world *world) {
    T *taken = nullptr;
    size_t count;
    check(function(world, &taken, 1, &count));
    return Owner<T>(taken);
}

template <class T> T sized() {
    T record{};
    record.struct_size = sizeof record;
    return record;
}

} // namespace vxr
