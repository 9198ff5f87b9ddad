#include "wolf3d/read/unpack_plane.hpp"

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace cleave::detail::inline wolf3d {
namespace {

class CompressedReader {
public:
    CompressedReader(Bytes bytes, std::string_view coding, const Origin& at)
        : bytes_(bytes), coding_(coding), origin_(&at) {}

    std::uint8_t byte() {
        if (at_ == bytes_.size()) {
            throw Error(*origin_,
                        fmt::format("the {} data is cut off: its {} bytes end before the plane is full", coding_, at_));
        }
        return bytes_[at_++];
    }
    std::uint16_t word() {
        const std::uint8_t low = byte();
        return static_cast<std::uint16_t>(low | byte() << 8);
    }
    [[noreturn]] void refuse(const std::string& problem) const {
        throw Error(*origin_, fmt::format("the {} data is corrupt before byte {}: {}", coding_, at_, problem));
    }
    void check_fits(std::size_t count, std::size_t room) const {
        if (count > room) refuse(fmt::format("it yields {} words where there is room for {}", count, room));
    }

private:
    Bytes bytes_;
    std::string_view coding_;
    const Origin* origin_;
    std::size_t at_ = 0;
};

}  // namespace

ByteBuffer expand_carmack(Bytes compressed, const Origin& at) {
    constexpr std::uint8_t near_copy = 0xA7, far_copy = 0xA8;
    CompressedReader in(compressed, "Carmack", at);
    const std::size_t words = in.word() / 2U;
    ByteBuffer out;
    out.reserve(2 * words);
    while (out.size() < 2 * words) {
        const std::uint8_t count = in.byte();
        const std::uint8_t mark = in.byte();
        const bool is_marked = mark == near_copy || mark == far_copy;
        if (!is_marked || count == 0) {
            out.push_back(is_marked ? in.byte() : count);
            out.push_back(mark);
            continue;
        }
        const auto written = static_cast<long>(out.size() / 2);
        const long from = mark == near_copy ? written - in.byte() : in.word();
        if (from < 0 || from >= written)
            in.refuse(fmt::format("it copies from word {} of the {} so far", from, written));
        in.check_fits(count, words - out.size() / 2);
        // One at a time, since a copy may run on into its own output.
        for (std::size_t i = 0; i < std::size_t{2} * count; ++i)
            out.push_back(out[2 * static_cast<std::size_t>(from) + i]);
    }
    return out;
}

TilePlane expand_rlew(Bytes compressed, std::uint16_t tag, std::size_t cells, const Origin& at) {
    CompressedReader in(compressed, "RLEW", at);
    if (const std::size_t size = in.word(); size != 2 * cells) {
        in.refuse(fmt::format("it claims {} bytes for a plane of {}", size, 2 * cells));
    }
    TilePlane out;
    out.reserve(cells);
    while (out.size() < cells) {
        const std::uint16_t word = in.word();
        if (word != tag) {
            out.push_back(word);
            continue;
        }
        const std::size_t count = in.word();
        in.check_fits(count, cells - out.size());
        out.insert(out.end(), count, in.word());
    }
    return out;
}

}  // namespace cleave::detail::inline wolf3d
