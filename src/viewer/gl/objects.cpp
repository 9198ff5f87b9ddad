#include "viewer/gl/objects.hpp"

#include <fmt/core.h>

#include <array>
#include <string>

#include "base/error.hpp"

namespace cleave::detail::inline viewer {
namespace {

using DriverLog = std::array<GLchar, 2048>;

constexpr std::string_view glsl_version =
    is_webgl ? "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp usampler2D;"
             : "#version 330 core";

void attach_shader(GLuint program, GLenum stage, std::string_view prelude, std::string_view source) {
    const std::string text = fmt::format("{}\n{}\n#line 0\n{}", glsl_version, prelude, source);
    const GLchar* start = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    DriverLog log{};
    if (compiled == GL_FALSE) glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);  // it lasts as long as the program
    if (compiled == GL_FALSE) throw Error(fmt::format("the OpenGL driver refused a shader: {}", log.data()));
}

}  // namespace

GlProgram::GlProgram(std::string_view vertex_source, std::string_view fragment_source, std::string_view prelude) {
    attach_shader(id(), GL_VERTEX_SHADER, prelude, vertex_source);
    attach_shader(id(), GL_FRAGMENT_SHADER, prelude, fragment_source);
    glLinkProgram(id());
    GLint linked = GL_FALSE;
    glGetProgramiv(id(), GL_LINK_STATUS, &linked);
    if (linked != GL_FALSE) return;
    DriverLog log{};
    glGetProgramInfoLog(id(), log.size(), nullptr, log.data());
    throw Error(fmt::format("the OpenGL driver refused a shader program: {}", log.data()));
}

}  // namespace cleave::detail::inline viewer
