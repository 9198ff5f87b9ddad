#include "print/three_mf.hpp"

#include <fmt/compile.h>

#include "archive/zip.hpp"
#include "base/markup.hpp"

namespace cleave::detail::inline print {
namespace {

constexpr std::string_view content_types = R"(<?xml version="1.0" encoding="UTF-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
)";

constexpr std::string_view relationships = R"(<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="r0" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
)";

constexpr std::string_view model_start = R"(<?xml version="1.0" encoding="UTF-8"?>
<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<metadata name="Application">cleave</metadata>
<resources>
)";

std::string model_text(const Solid& solid, std::string_view name) {
    std::string text(model_start);
    const auto out = std::back_inserter(text);
    text += R"(<object id="1" type="model" name=")" + escape_markup(name) + "\">\n<mesh>\n<vertices>\n";
    for (const auto& [x, y, z] : solid.vertices) {
        // As doubles they are printed exactly, for readers of either precision.
        fmt::format_to(out, FMT_COMPILE("<vertex x=\"{}\" y=\"{}\" z=\"{}\"/>\n"), double{x}, double{y}, double{z});
    }
    text += "</vertices>\n<triangles>\n";
    for (const auto& [a, b, c] : solid.triangles) {
        fmt::format_to(out, FMT_COMPILE("<triangle v1=\"{}\" v2=\"{}\" v3=\"{}\"/>\n"), a, b, c);
    }
    text += "</triangles>\n</mesh>\n</object>\n</resources>\n<build><item objectid=\"1\"/></build>\n</model>\n";
    return text;
}

}  // namespace

ByteBuffer three_mf_bytes(const Solid& solid, std::string_view name) {
    return zip_bytes({.entries = {make_zip_entry("[Content_Types].xml", as_bytes(content_types)),
                                  make_zip_entry("_rels/.rels", as_bytes(relationships)),
                                  make_zip_entry("3D/3dmodel.model", as_bytes(model_text(solid, name)))}});
}

}  // namespace cleave::detail::inline print
