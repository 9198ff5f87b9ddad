#pragma once

#include <string>
#include <vector>

#include "archive/lump_name.hpp"
#include "archive/output/output.hpp"

namespace cleave::detail::inline archive {

struct Lump {
    LumpName name;
    LazyBytes data;
    RawName stored_name = name.raw();  // written back as it was read

    [[nodiscard]] std::size_t size() const { return data.size(); }
    [[nodiscard]] Bytes bytes() const { return data.bytes(); }
};

Lump make_lump(LumpName name, ByteBuffer bytes = {});

struct Wad {
    std::string path;  // for messages
    bool is_iwad = false;
    std::vector<Lump> lumps;

    [[nodiscard]] FileKind kind() const { return is_iwad ? FileKind::iwad : FileKind::pwad; }
};

// Throws an Error unless every lump lies inside the file.
Wad parse_wad(const LazyBytes& file, const std::string& path);

// Lumps that share their bytes go on sharing them.
ByteBuffer wad_bytes(const Wad& wad);
void write_wad(const Wad& wad, const Destination& destination);

}  // namespace cleave::detail::inline archive
