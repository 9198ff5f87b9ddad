// archive/codecs/ without its libraries: what needs them is refused.
#include "archive/codecs/seven_zip.hpp"
#include "archive/codecs/zip_methods.hpp"
#include "base/error.hpp"

namespace cleave::detail::inline archive {
namespace {

Error needs_library(const std::string& what, const Origin& at) {
    return {at,
            "is " + what + ", which this build of cleave does not read: unpack it, or pack it as a ZIP with Deflate"};
}

}  // namespace

ByteBuffer unpack_bzip2(Bytes /*stream*/, std::size_t /*size*/, const Origin& at) {
    throw needs_library("compressed with bzip2", at);
}

ByteBuffer unpack_lzma(Bytes /*stream*/, std::size_t /*size*/, const Origin& at) {
    throw needs_library("compressed with LZMA", at);
}

ByteBuffer unpack_xz(Bytes /*stream*/, std::size_t /*size*/, const Origin& at) {
    throw needs_library("compressed with XZ", at);
}

SevenZip::SevenZip(const LazyBytes& /*file*/, const std::string& path) {
    throw needs_library("a 7z (PK7) archive", {.file = path});
}

SharedBytes SevenZip::unpack(std::size_t /*entry*/, const Origin& at) const {
    throw needs_library("in a 7z (PK7) archive", at);
}

}  // namespace cleave::detail::inline archive
