#include "audio.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <iostream>
#include <numeric>
#include <sndfile.hh>
#include <span>

namespace {

constexpr size_t VOICES = 32;
// A sound fades evenly, and is silent at this many blocks.
constexpr float EARSHOT = 16;
// A small file can unpack to hours of sound.
constexpr sf_count_t MOST_SAMPLES = 1 << 23;

// OpenAL places only sounds of one channel, so the channels are mixed.
ALuint load_buffer(const fs::path &path) {
    SndfileHandle file(path.c_str());
    if (file.error()) throw std::runtime_error(file.strError());
    if (file.frames() > MOST_SAMPLES / file.channels()) throw std::runtime_error("it is too long");
    const auto channels = size_t(file.channels());
    std::vector<float> samples(size_t(file.frames()) * channels);
    std::vector<int16_t> mono(size_t(file.readf(samples.data(), file.frames())));
    for (size_t frame = 0; frame < mono.size(); frame++) {
        const auto of_frame = std::span(samples).subspan(frame * channels, channels);
        const float mean = std::reduce(of_frame.begin(), of_frame.end()) / float(channels);
        mono[frame] = int16_t(std::clamp(mean, -1.0f, 1.0f) * INT16_MAX);
    }
    ALuint buffer;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, mono.data(), ALsizei(std::span(mono).size_bytes()),
                 file.samplerate());
    return buffer;
}

} // namespace

Audio::Audio() {
    if (!context_) {
        std::cerr << "There is no sound device, so the game is silent.\n";
        return;
    }
    alcMakeContextCurrent(context_);
    alDistanceModel(AL_LINEAR_DISTANCE_CLAMPED);
    voices_.resize(VOICES);
    for (Voice &voice : voices_) alGenSources(1, &voice.source);
    use_packages({});
}

Audio::~Audio() {
    if (context_) {
        forget_buffers();
        for (const Voice &voice : voices_) alDeleteSources(1, &voice.source);
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
    }
    if (device_) alcCloseDevice(device_);
}

void Audio::use_packages(const std::map<std::string, fs::path> &sounds) {
    forget_buffers();
    files_ = sounds;
    for (const auto &file : fs::directory_iterator(assets_folder() / "sounds")) {
        files_.try_emplace(file.path().stem(), file.path());
    }
}

void Audio::forget_buffers() {
    for (const Voice &voice : voices_) {
        alSourceStop(voice.source);
        alSourcei(voice.source, AL_BUFFER, 0);
    }
    for (const auto &[name, buffer] : buffers_) alDeleteBuffers(1, &buffer);
    buffers_.clear();
}

ALuint Audio::buffer_of(const std::string &name) {
    const auto file = files_.find(name);
    if (file == files_.end()) return 0;
    const auto [buffer, is_new] = buffers_.try_emplace(name, 0);
    try {
        if (is_new) buffer->second = load_buffer(file->second);
    } catch (const std::runtime_error &error) {
        std::cerr << "cannot play " << file->second.string() << ": " << error.what() << '\n';
    }
    return buffer->second;
}

// One that is silent, or else the farthest.
Audio::Voice &Audio::free_voice() {
    for (Voice &voice : voices_) {
        ALint state;
        alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING) return voice;
    }
    const auto distance = [&](const Voice &voice) {
        return glm::distance(voice.position, camera_.position);
    };
    return *std::ranges::max_element(voices_, {}, distance);
}

void Audio::play(const vxr_sound &sound, const std::string &block_name) {
    if (!context_) return;
    const bool has_own = sound.kind == VXR_SOUND_LAND && files_.contains(block_name);
    const ALuint buffer = buffer_of(has_own ? block_name : sound.name);
    if (!buffer) return;
    Voice &voice = free_voice();
    voice.position = to_glm(sound.position);
    alSourceStop(voice.source);
    alSourcei(voice.source, AL_BUFFER, ALint(buffer));
    alSourcef(voice.source, AL_GAIN, sound.volume);
    alSourcef(voice.source, AL_PITCH, sound.pitch);
    alSourcef(voice.source, AL_MAX_DISTANCE, EARSHOT);
    place(voice);
    alSourcePlay(voice.source);
}

// OpenAL's listener stays at the origin, where floats are exact, and the sounds are placed from it.
void Audio::place(const Voice &voice) const {
    alSourcefv(voice.source, AL_POSITION, glm::value_ptr(camera_.offset_of(voice.position)));
}

void Audio::follow(const Camera &camera, double volume) {
    if (!context_) return;
    camera_ = camera;
    const glm::mat3 axes = glm::transpose(camera.rotation());
    const glm::vec3 ahead_and_up[] = {-axes[2], axes[1]};
    alListenerfv(AL_ORIENTATION, glm::value_ptr(ahead_and_up[0]));
    alListenerf(AL_GAIN, float(volume));
    for (const Voice &voice : voices_) place(voice);
}
