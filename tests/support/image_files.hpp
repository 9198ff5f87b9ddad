// Small files in the picture formats that cleave reads but does not write.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "image/png.hpp"

namespace cleave::detail::test {

// 16 by 8: the left half is (200, 40, 40) and the right (40, 40, 200).
inline ByteBuffer jpeg_file(bool is_progressive = false) {
    constexpr std::string_view baseline =
        "ffd8ffe000104a46494600010100000100010000ffdb0043000302020302020303030304030304050805050404050a070706080c"
        "0a0c0c0b0a0b0b0d0e12100d0e110e0b0b1016101113141515150c0f171816141812141514ffdb00430103040405040509050509"
        "140d0b0d141414141414141414141414141414141414141414141414141414141414141414141414141414141414141414141414"
        "1414ffc00011080008001003011100021101031101ffc40014000100000000000000000000000000000007ffc400141001000000"
        "00000000000000000000000000ffc400160101010100000000000000000000000000080709ffc400141101000000000000000000"
        "00000000000000ffda000c03010002110311003f00144dcd517b474077ffd9";
    constexpr std::string_view progressive =
        "ffd8ffe000104a46494600010100000100010000ffdb0043000302020302020303030304030304050805050404050a070706080c"
        "0a0c0c0b0a0b0b0d0e12100d0e110e0b0b1016101113141515150c0f171816141812141514ffdb00430103040405040509050509"
        "140d0b0d141414141414141414141414141414141414141414141414141414141414141414141414141414141414141414141414"
        "1414ffc20011080008001003011100021101031101ffc40014000100000000000000000000000000000006ffc400160101010100"
        "000000000000000000000000070608ffda000c030100021003100000011336d45f4701ff00ffc400141001000000000000000000"
        "00000000000010ffda00080101000105023fffc40014110100000000000000000000000000000010ffda0008010301013f013fff"
        "c40014110100000000000000000000000000000010ffda0008010201013f013fffc4001410010000000000000000000000000000"
        "0010ffda0008010100063f023fffc40014100100000000000000000000000000000010ffda0008010100013f213fffda000c0301"
        "0002000300000010bfffc40014110100000000000000000000000000000010ffda0008010301013f103fffc40014110100000000"
        "000000000000000000000010ffda0008010201013f103fffc40014100100000000000000000000000000000010ffda0008010100"
        "013f103fffd9";
    const std::string_view digits = is_progressive ? progressive : baseline;
    ByteBuffer file;
    for (std::size_t at = 0; at < digits.size(); at += 2)
        file.push_back(static_cast<std::uint8_t>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16)));
    return file;
}

struct TgaOptions {
    bool is_run_length_coded = false, starts_at_top = false;
    std::uint8_t alpha_bits = 8;
};

// With 32 bits to a pixel.
inline ByteBuffer tga_file(const Image& image, const TgaOptions& options = {}) {
    ByteBuffer file(12);
    file[2] = options.is_run_length_coded ? 10 : 2;
    append(file, static_cast<std::uint16_t>(image.width));
    append(file, static_cast<std::uint16_t>(image.height));
    file.push_back(32);
    file.push_back(static_cast<std::uint8_t>(options.alpha_bits | (options.starts_at_top ? 32 : 0)));
    for (std::size_t row = 0; row < image.height; ++row) {
        const std::size_t first = (options.starts_at_top ? row : image.height - 1 - row) * image.width;
        for (const Rgba pixel : std::span(image.pixels).subspan(first, image.width)) {
            if (options.is_run_length_coded) file.push_back(128);
            append(file, std::array{pixel.blue, pixel.green, pixel.red, pixel.alpha});
        }
    }
    return file;
}

// With 24 bits to a pixel, and the bottom row first.
inline ByteBuffer bmp_file(const Image& image) {
    ByteBuffer file{'B', 'M'};
    append(file, std::array<std::uint32_t, 13>{0, 0, 54, 40, image.width, image.height, 1 | 24 << 16});
    for (std::size_t row = image.height; row-- > 0;) {
        for (const Rgba pixel : std::span(image.pixels).subspan(row * image.width, image.width))
            append(file, std::array{pixel.blue, pixel.green, pixel.red});
        file.resize(file.size() + image.width % 4);
    }
    return file;
}

}  // namespace cleave::detail::test
