#include "art/load/texture_cache.hpp"

namespace cleave::detail::inline art {

const MadeTexture* TextureCache::get(TextureRecipe recipe, std::uint64_t bytes,
                                     const std::function<MadeTexture()>& make) {
    constexpr std::uint64_t bytes_of_slot = sizeof(Texture) + 256;
    std::unique_lock lock(mutex_);
    auto found = slots_.find(recipe);
    if (found == slots_.end()) {
        is_full_ = is_full_ || !allowance_.take_memory(bytes + bytes_of_slot + sizeof(void*) * recipe.parts.size());
        if (is_full_) return nullptr;
        found = slots_.try_emplace(std::move(recipe)).first;
    }
    Slot& slot = found->second;
    lock.unlock();
    std::call_once(slot.once, [&] { slot.made = make(); });
    return &slot.made;
}

}  // namespace cleave::detail::inline art
