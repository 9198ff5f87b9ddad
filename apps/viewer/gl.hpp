// OpenGL 3.3 core, found at run time so that a machine without it gets a message, and owners for its objects.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

#include <cstddef>
#include <string_view>
#include <utility>

// A function that is not listed here fails to link.
// clang-format off
#define CLEAVE_GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindFramebuffer) X(glBindRenderbuffer) X(glBindTexture) \
    X(glBindVertexArray) X(glBlendFuncSeparate) X(glBufferData) X(glBufferSubData) X(glCheckFramebufferStatus) \
    X(glClear) X(glClearColor) X(glCompileShader) X(glCreateProgram) X(glCreateShader) X(glDeleteBuffers) \
    X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteRenderbuffers) X(glDeleteShader) X(glDeleteTextures) \
    X(glDeleteVertexArrays) X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDrawArrays) X(glDrawElements) X(glEnable) \
    X(glEnableVertexAttribArray) X(glFinish) X(glFramebufferRenderbuffer) X(glGenBuffers) X(glGenFramebuffers) \
    X(glGenRenderbuffers) X(glGenTextures) X(glGenVertexArrays) X(glGenerateMipmap) X(glGetIntegerv) \
    X(glGetProgramInfoLog) X(glGetProgramiv) X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) \
    X(glGetUniformLocation) X(glLinkProgram) X(glPixelStorei) X(glReadPixels) X(glRenderbufferStorage) \
    X(glShaderSource) X(glTexBuffer) X(glTexImage2D) X(glTexParameteri) X(glUniform1i) X(glUniform2f) X(glUniform3f) \
    X(glUniformMatrix4fv) X(glUseProgram) X(glVertexAttribIPointer) X(glVertexAttribPointer) X(glViewport)
// clang-format on

namespace cleave::detail::inline viewer {

// Within this namespace these hide the prototypes, and are called like them.
#define CLEAVE_GL_POINTER(name) inline decltype(&::name) name = nullptr;  // NOLINT
CLEAVE_GL_FUNCTIONS(CLEAVE_GL_POINTER)
#undef CLEAVE_GL_POINTER

// Needs a current context. Throws an Error that names a missing function.
void load_gl();

enum class GlKind { buffer, texture, vertex_array, framebuffer, renderbuffer, program };

GLuint create_gl_object(GlKind kind);
void delete_gl_object(GlKind kind, GLuint id);

// Makes one object and deletes it, so it must live within the life of the context.
template <GlKind kind>
class GlObject {
public:
    GlObject() : id_(create_gl_object(kind)) {}
    GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { delete_gl_object(kind, id_); }

    GLuint id() const { return id_; }

private:
    GLuint id_;
};

using GlBuffer = GlObject<GlKind::buffer>;
using GlTexture = GlObject<GlKind::texture>;
using GlVertexArray = GlObject<GlKind::vertex_array>;
using GlFramebuffer = GlObject<GlKind::framebuffer>;
using GlRenderbuffer = GlObject<GlKind::renderbuffer>;

class GlProgram {
public:
    // Each source is compiled after "#version 330 core" and `prelude`. Throws an Error that holds the driver's log.
    GlProgram(std::string_view vertex_source, std::string_view fragment_source, std::string_view prelude = "");

    GLuint id() const { return program_.id(); }
    void use() const { glUseProgram(id()); }
    GLint uniform(const char* name) const { return glGetUniformLocation(id(), name); }

private:
    GlObject<GlKind::program> program_;
};

// OpenGL takes an offset into the bound buffer as a pointer.
inline const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace cleave::detail::inline viewer
