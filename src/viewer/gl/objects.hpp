// Owners for OpenGL's objects.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "viewer/gl/api.hpp"

namespace cleave::detail::inline viewer {

// Creates one object and deletes it, so the context must outlive it.
template <auto& generate, auto& destroy>
class GlObject {
public:
    GlObject() { generate(1, &id_); }
    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { destroy(1, &id_); }

    GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;

class GlProgram {
public:
    // Each source is compiled after the version line and `prelude`. Throws an Error that holds the driver's log.
    GlProgram(std::string_view vertex_source, std::string_view fragment_source, std::string_view prelude = "");

    GLuint id() const { return program_.id(); }
    void use() const { glUseProgram(id()); }
    GLint uniform(const char* name) const { return glGetUniformLocation(id(), name); }

private:
    static void create(GLsizei /*count*/, GLuint* id) { *id = glCreateProgram(); }
    static void destroy(GLsizei /*count*/, const GLuint* id) { glDeleteProgram(*id); }

    GlObject<create, destroy> program_;
};

// OpenGL takes an offset into the bound buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace cleave::detail::inline viewer
