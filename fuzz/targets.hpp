#pragma once

// What the fuzzers feed. A target takes any bytes, and may throw Error but nothing else.

#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "archive/wad.hpp"
#include "base/bytes.hpp"
#include "base/error.hpp"
#include "level/level.hpp"
#include "nodes/rebuild_map.hpp"

namespace cleave::detail::fuzz {

using Seeds = std::vector<ByteBuffer>;

void feed_wad(Bytes input);
void feed_zip(Bytes input);
void feed_upload(Bytes input);
void feed_map(Bytes input);
void feed_udmf(Bytes input);
void feed_nodes(Bytes input);
void feed_art(Bytes input);
void feed_image(Bytes input);
void feed_textures(Bytes input);
void feed_text(Bytes input);
void feed_dehacked(Bytes input);
void feed_language(Bytes input);
void feed_actors(Bytes input);
void feed_ted(Bytes input);
void feed_vswap(Bytes input);
void feed_geometry(Bytes input);
void feed_baseline(Bytes input);
void feed_settings(Bytes input);

Seeds wad_seeds();
Seeds zip_seeds();
Seeds upload_seeds();
Seeds map_seeds();
Seeds udmf_seeds();
Seeds nodes_seeds();
Seeds art_seeds();
Seeds image_seeds();
Seeds textures_seeds();
Seeds text_seeds();
Seeds dehacked_seeds();
Seeds language_seeds();
Seeds decorate_seeds();
Seeds zscript_seeds();
Seeds edf_seeds();
Seeds ted_seeds();
Seeds vswap_seeds();
Seeds geometry_seeds();
Seeds baseline_seeds();
Seeds settings_seeds();

// Gives a level to one of the later stages: the builder, the mesher, the checker and so on. Any number names one.
void run_stage(const Level& level, unsigned stage, unsigned options);

// glBSP's formats too, which stand beside another tree.
RebuildOptions options_writing(const NodeFormatInfo& format);

// Several lumps as one input. Each follows a marker and its name, so that a mutation may change its length.
ByteBuffer bundle(std::span<const Lump> lumps);
Wad unbundle(Bytes input);

// Changing bytes seldom turns one number of a text into another that matters. This does just that.
std::string with_other_number(std::string text, std::minstd_rand& random);

// Aborts, which the fuzzer reports as a finding, unless the property holds.
void require(bool holds, std::string_view property);

// A refusal of one step is no reason to leave out the next.
template <class Step>
void attempt(Step step) {
    try {
        step();
    } catch (const Error& error) {
        require(*error.what() != '\0', "an error has a message");
    }
}

}  // namespace cleave::detail::fuzz
