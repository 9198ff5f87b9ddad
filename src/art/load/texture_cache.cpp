#include "art/load/texture_cache.hpp"

namespace cleave::detail::inline art {

const LoadedTexture* TextureCache::get(TextureKey key, std::uint64_t bytes,
                                       const std::function<LoadedTexture()>& make) {
    constexpr std::uint64_t bytes_of_slot = sizeof(Texture) + 256;
    std::unique_lock lock(mutex_);
    auto found = slots_.find(key);
    if (found == slots_.end()) {
        is_full_ = is_full_ || !budget_.take_memory(bytes + bytes_of_slot + sizeof(void*) * key.parts.size());
        if (is_full_) return nullptr;
        found = slots_.try_emplace(std::move(key)).first;
    }
    lock.unlock();
    return &found->second.get(make);
}

}  // namespace cleave::detail::inline art
