// libFuzzer's entry points. It leaves alone any flag that starts with two dashes.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "platform/file.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {
namespace {

struct NamedTarget {
    std::string_view name;
    void (*feed)(Bytes);
    Seeds (*seeds)();
    bool is_text = false;
};

constexpr auto named_targets = std::to_array<NamedTarget>({
    {"wad", feed_wad, wad_seeds},
    {"zip", feed_zip, zip_seeds},
    {"upload", feed_upload, upload_seeds},
    {"map", feed_map, map_seeds},
    {"udmf", feed_udmf, udmf_seeds, true},
    {"nodes", feed_nodes, nodes_seeds},
    {"art", feed_art, art_seeds},
    {"image", feed_image, image_seeds},
    {"textures", feed_textures, textures_seeds},
    {"text", feed_text, text_seeds, true},
    {"dehacked", feed_dehacked, dehacked_seeds, true},
    {"language", feed_language, language_seeds},
    {"decorate", feed_actors, decorate_seeds, true},
    {"zscript", feed_actors, zscript_seeds, true},
    {"edf", feed_actors, edf_seeds, true},
    {"ted", feed_ted, ted_seeds},
    {"vswap", feed_vswap, vswap_seeds},
    {"geometry", feed_geometry, geometry_seeds},
    {"baseline", feed_baseline, baseline_seeds, true},
    {"settings", feed_settings, settings_seeds, true},
});

const NamedTarget* chosen_target = nullptr;

std::string_view flag_value(std::span<char* const> arguments, std::string_view flag) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(flag)) return argument.substr(flag.size());
    }
    return {};
}

void choose_target(std::span<char* const> arguments) {
    const std::string_view name = flag_value(arguments, "--target=");
    for (const NamedTarget& target : named_targets) {
        if (target.name == name) chosen_target = &target;
    }
    if (chosen_target == nullptr) {
        fmt::print(stderr,
                   "usage: cleave-fuzz --target=NAME [--seeds=FOLDER | libFuzzer's arguments]\nNAME is one of:");
        for (const NamedTarget& target : named_targets) fmt::print(stderr, " {}", target.name);
        fmt::print(stderr, "\n");
        std::exit(2);
    }
    const std::string_view folder = flag_value(arguments, "--seeds=");
    if (folder.empty()) return;
    const Seeds seeds = chosen_target->seeds();
    for (std::size_t at = 0; at < seeds.size(); ++at) write_file(fmt::format("{}/{:03}", folder, at), seeds[at]);
    std::exit(0);
}

}  // namespace

void require(bool holds, std::string_view property) {
    if (holds) return;
    fmt::print(stderr, "This does not hold: {}\n", property);
    std::abort();
}

}  // namespace cleave::detail::fuzz

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    cleave::detail::fuzz::choose_target({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    if (!cleave::detail::fuzz::chosen_target->is_text || random() % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    const std::string text = cleave::detail::fuzz::with_other_number({data, data + size}, random).substr(0, room);
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cleave::detail::fuzz::attempt([&] { cleave::detail::fuzz::chosen_target->feed({data, size}); });
    return 0;
}
