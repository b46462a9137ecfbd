// Sounds that are placed around the camera, with OpenAL.
#pragma once

#include <AL/al.h>
#include <AL/alc.h>

#include <map>

#include "files.hpp"
#include "geometry.hpp"

class Audio {
  public:
    // With no sound device it says so, and is silent.
    Audio();
    Audio(const Audio &) = delete;
    ~Audio();

    // A server's sounds, by name. They take the place of built-in ones.
    void use_packages(const std::map<std::string, fs::path> &sounds);
    // A sound that has no file is silent. One that a package has named for a block is its landing.
    void play(const vxr_sound &sound, const std::string &block_name);
    // Call it in every frame.
    void follow(const Camera &camera, double volume);

  private:
    struct Voice {
        ALuint source;
        glm::dvec3 position;
    };

    ALuint buffer_of(const std::string &name);
    Voice &free_voice();
    void place(const Voice &voice) const;
    void forget_buffers();

    ALCdevice *device_ = alcOpenDevice(nullptr);
    ALCcontext *context_ = device_ ? alcCreateContext(device_, nullptr) : nullptr;
    std::map<std::string, fs::path> files_;
    // A file is read when it is first played. One that cannot be has the buffer 0.
    std::map<std::string, ALuint> buffers_;
    std::vector<Voice> voices_;
    Camera camera_;
};
