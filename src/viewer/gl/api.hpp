// The part of OpenGL 3.3 core or WebGL 2 that the viewer uses. The host supplies the functions at run time, so nothing
// here needs OpenGL's headers or libraries to build, and a machine without a driver gets an error message.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

namespace cleave::detail::inline viewer {

#ifdef __EMSCRIPTEN__
constexpr bool is_webgl = true;
#else
constexpr bool is_webgl = false;
#endif

using GLenum = unsigned;
using GLbitfield = unsigned;
using GLuint = unsigned;
using GLint = int;
using GLsizei = int;
using GLfloat = float;
using GLchar = char;
using GLubyte = std::uint8_t;
using GLboolean = std::uint8_t;
using GLintptr = std::ptrdiff_t;
using GLsizeiptr = std::ptrdiff_t;

constexpr GLboolean GL_FALSE = 0, GL_TRUE = 1;
constexpr GLenum GL_ARRAY_BUFFER = 0x8892;
constexpr GLenum GL_BLEND = 0x0BE2;
constexpr GLenum GL_CLAMP_TO_EDGE = 0x812F;
constexpr GLenum GL_COLOR_ATTACHMENT0 = 0x8CE0;
constexpr GLenum GL_COLOR_BUFFER_BIT = 0x00004000;
constexpr GLenum GL_COMPILE_STATUS = 0x8B81;
constexpr GLenum GL_CULL_FACE = 0x0B44;
constexpr GLenum GL_DEPTH24_STENCIL8 = 0x88F0;
constexpr GLenum GL_DEPTH_BUFFER_BIT = 0x00000100;
constexpr GLenum GL_DEPTH_STENCIL_ATTACHMENT = 0x821A;
constexpr GLenum GL_DEPTH_TEST = 0x0B71;
constexpr GLenum GL_DYNAMIC_DRAW = 0x88E8;
constexpr GLenum GL_ELEMENT_ARRAY_BUFFER = 0x8893;
constexpr GLenum GL_FLOAT = 0x1406;
constexpr GLenum GL_FRAGMENT_SHADER = 0x8B30;
constexpr GLenum GL_FRAMEBUFFER = 0x8D40;
constexpr GLenum GL_FRAMEBUFFER_COMPLETE = 0x8CD5;
constexpr GLenum GL_INT = 0x1404;
constexpr GLenum GL_LESS = 0x0201;
constexpr GLenum GL_LINEAR_MIPMAP_LINEAR = 0x2703;
constexpr GLenum GL_LINES = 0x0001;
constexpr GLenum GL_LINK_STATUS = 0x8B82;
constexpr GLenum GL_MAX_TEXTURE_BUFFER_SIZE = 0x8C2B;
constexpr GLenum GL_MAX_TEXTURE_SIZE = 0x0D33;
constexpr GLenum GL_NEAREST = 0x2600;
constexpr GLenum GL_ONE = 1;
constexpr GLenum GL_ONE_MINUS_SRC_ALPHA = 0x0303;
constexpr GLenum GL_R16UI = 0x8234;
constexpr GLenum GL_RED_INTEGER = 0x8D94;
constexpr GLenum GL_RENDERBUFFER = 0x8D41;
constexpr GLenum GL_RENDERER = 0x1F01;
constexpr GLenum GL_REPEAT = 0x2901;
constexpr GLenum GL_RGBA = 0x1908;
constexpr GLenum GL_RGBA8 = 0x8058;
constexpr GLenum GL_SCISSOR_TEST = 0x0C11;
constexpr GLenum GL_SRC_ALPHA = 0x0302;
constexpr GLenum GL_STATIC_DRAW = 0x88E4;
constexpr GLenum GL_STREAM_DRAW = 0x88E0;
constexpr GLenum GL_TEXTURE0 = 0x84C0;
constexpr GLenum GL_TEXTURE_2D = 0x0DE1;
constexpr GLenum GL_TEXTURE_BUFFER = 0x8C2A;
constexpr GLenum GL_TEXTURE_MAG_FILTER = 0x2800;
constexpr GLenum GL_TEXTURE_MIN_FILTER = 0x2801;
constexpr GLenum GL_TEXTURE_WRAP_S = 0x2802;
constexpr GLenum GL_TEXTURE_WRAP_T = 0x2803;
constexpr GLenum GL_TRIANGLES = 0x0004;
constexpr GLenum GL_UNPACK_ALIGNMENT = 0x0CF5;
constexpr GLenum GL_UNSIGNED_BYTE = 0x1401;
constexpr GLenum GL_UNSIGNED_INT = 0x1405;
constexpr GLenum GL_UNSIGNED_SHORT = 0x1403;
constexpr GLenum GL_VERTEX_SHADER = 0x8B31;
constexpr GLenum GL_ZERO = 0;

// X(name, signature)
// clang-format off
#define CLEAVE_GL_FUNCTIONS(X) \
    X(glActiveTexture, void(GLenum)) \
    X(glAttachShader, void(GLuint, GLuint)) \
    X(glBindBuffer, void(GLenum, GLuint)) \
    X(glBindFramebuffer, void(GLenum, GLuint)) \
    X(glBindRenderbuffer, void(GLenum, GLuint)) \
    X(glBindTexture, void(GLenum, GLuint)) \
    X(glBindVertexArray, void(GLuint)) \
    X(glBlendFuncSeparate, void(GLenum, GLenum, GLenum, GLenum)) \
    X(glBufferData, void(GLenum, GLsizeiptr, const void*, GLenum)) \
    X(glBufferSubData, void(GLenum, GLintptr, GLsizeiptr, const void*)) \
    X(glCheckFramebufferStatus, GLenum(GLenum)) \
    X(glClear, void(GLbitfield)) \
    X(glClearColor, void(GLfloat, GLfloat, GLfloat, GLfloat)) \
    X(glCompileShader, void(GLuint)) \
    X(glCreateProgram, GLuint()) \
    X(glCreateShader, GLuint(GLenum)) \
    X(glDeleteBuffers, void(GLsizei, const GLuint*)) \
    X(glDeleteFramebuffers, void(GLsizei, const GLuint*)) \
    X(glDeleteProgram, void(GLuint)) \
    X(glDeleteRenderbuffers, void(GLsizei, const GLuint*)) \
    X(glDeleteShader, void(GLuint)) \
    X(glDeleteTextures, void(GLsizei, const GLuint*)) \
    X(glDeleteVertexArrays, void(GLsizei, const GLuint*)) \
    X(glDepthFunc, void(GLenum)) \
    X(glDepthMask, void(GLboolean)) \
    X(glDisable, void(GLenum)) \
    X(glDrawArrays, void(GLenum, GLint, GLsizei)) \
    X(glDrawElements, void(GLenum, GLsizei, GLenum, const void*)) \
    X(glEnable, void(GLenum)) \
    X(glEnableVertexAttribArray, void(GLuint)) \
    X(glFinish, void()) \
    X(glFramebufferRenderbuffer, void(GLenum, GLenum, GLenum, GLuint)) \
    X(glGenBuffers, void(GLsizei, GLuint*)) \
    X(glGenFramebuffers, void(GLsizei, GLuint*)) \
    X(glGenRenderbuffers, void(GLsizei, GLuint*)) \
    X(glGenTextures, void(GLsizei, GLuint*)) \
    X(glGenVertexArrays, void(GLsizei, GLuint*)) \
    X(glGenerateMipmap, void(GLenum)) \
    X(glGetIntegerv, void(GLenum, GLint*)) \
    X(glGetProgramInfoLog, void(GLuint, GLsizei, GLsizei*, GLchar*)) \
    X(glGetProgramiv, void(GLuint, GLenum, GLint*)) \
    X(glGetShaderInfoLog, void(GLuint, GLsizei, GLsizei*, GLchar*)) \
    X(glGetShaderiv, void(GLuint, GLenum, GLint*)) \
    X(glGetString, const GLubyte*(GLenum)) \
    X(glGetUniformLocation, GLint(GLuint, const GLchar*)) \
    X(glLinkProgram, void(GLuint)) \
    X(glPixelStorei, void(GLenum, GLint)) \
    X(glReadPixels, void(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void*)) \
    X(glRenderbufferStorage, void(GLenum, GLenum, GLsizei, GLsizei)) \
    X(glShaderSource, void(GLuint, GLsizei, const GLchar* const*, const GLint*)) \
    X(glTexImage2D, void(GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void*)) \
    X(glTexParameteri, void(GLenum, GLenum, GLint)) \
    X(glTexSubImage2D, void(GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void*)) \
    X(glUniform1i, void(GLint, GLint)) \
    X(glUniform2f, void(GLint, GLfloat, GLfloat)) \
    X(glUniform3f, void(GLint, GLfloat, GLfloat, GLfloat)) \
    X(glUniformMatrix4fv, void(GLint, GLsizei, GLboolean, const GLfloat*)) \
    X(glUseProgram, void(GLuint)) \
    X(glVertexAttribIPointer, void(GLuint, GLint, GLenum, GLsizei, const void*)) \
    X(glVertexAttribPointer, void(GLuint, GLint, GLenum, GLboolean, GLsizei, const void*)) \
    X(glViewport, void(GLint, GLint, GLsizei, GLsizei))
// clang-format on

#define CLEAVE_GL_POINTER(name, signature) inline std::add_pointer_t<signature> name = nullptr;  // NOLINT
CLEAVE_GL_FUNCTIONS(CLEAVE_GL_POINTER)
CLEAVE_GL_POINTER(glTexBuffer, void(GLenum, GLenum, GLuint))  // not in WebGL
#undef CLEAVE_GL_POINTER

// Needs a current context. `find` is the host's GetProcAddress. Throws an Error that names a missing function.
void load_gl(void* (*find)(const char* name));

// Such as "llvmpipe".
std::string gl_driver_name();

}  // namespace cleave::detail::inline viewer
