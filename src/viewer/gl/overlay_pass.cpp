#include "viewer/gl/overlay_pass.hpp"

#include <cstddef>
#include <vector>

#include "viewer/gl/objects.hpp"

namespace cleave::detail::inline viewer {
namespace {

constexpr std::string_view overlay_vertex_shader = R"(
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec2 place;
uniform vec2 window;
out vec2 uv;
flat out vec4 tint;
void main() {
    gl_Position = vec4(pixel / window * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = place;
    tint = colour;
})";

constexpr std::string_view overlay_picture_shader = R"(
uniform sampler2D picture;
in vec2 uv;
flat in vec4 tint;
out vec4 result;
void main() { result = texture(picture, uv) * tint; })";

constexpr std::string_view overlay_line_shader = R"(
flat in vec4 tint;
out vec4 result;
void main() { result = tint; })";

struct OverlayVertex {
    LineEnd end;
    float u = 0, v = 0;
};

// Points the bound vertex array at the LineEnd that each vertex starts with.
void describe_ends(GLsizei stride) {
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, buffer_offset(offsetof(LineEnd, x)));
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, buffer_offset(offsetof(LineEnd, colour)));
}

void upload_overlay_picture(const GlTexture& texture, const Image& picture) {
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(picture.width), static_cast<GLsizei>(picture.height),
                 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// It keeps the picture alive, so that no other can come to have its address.
struct KeptPicture {
    GlTexture texture;
    std::shared_ptr<const Image> image;

    void bind(const std::shared_ptr<const Image>& wanted) {
        if (image != wanted) upload_overlay_picture(texture, *wanted);
        image = wanted;
        glBindTexture(GL_TEXTURE_2D, texture.id());
    }
};

void begin_overlay(ScreenSize window) {
    glViewport(0, 0, window.width, window.height);
    for (const GLenum feature : {GL_DEPTH_TEST, GL_CULL_FACE, GL_SCISSOR_TEST, GL_BLEND}) glDisable(feature);
    glActiveTexture(GL_TEXTURE0);
}

void use_overlay_program(const GlProgram& program, ScreenSize window) {
    program.use();
    glUniform2f(program.uniform("window"), static_cast<float>(window.width), static_cast<float>(window.height));
}

template <class Vertex>
void stream_and_draw(GLenum shape, const GlVertexArray& layout, const GlBuffer& buffer,
                     const std::vector<Vertex>& vertices) {
    glBindVertexArray(layout.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
                 GL_STREAM_DRAW);
    glDrawArrays(shape, 0, static_cast<GLsizei>(vertices.size()));
    glBindVertexArray(0);
}

ScreenQuad whole_picture(const Image& picture, const PixelRect& place) {
    return {place, {0, 0, static_cast<double>(picture.width), static_cast<double>(picture.height)}};
}

}  // namespace

struct OverlayPass::Objects {
    GlProgram pictures{overlay_vertex_shader, overlay_picture_shader};
    GlProgram lines{overlay_vertex_shader, overlay_line_shader};
    GlVertexArray quad_layout, line_layout;
    GlBuffer quad_buffer, line_buffer;
    KeptPicture atlas, backdrop;
    GlTexture frame;
    std::vector<OverlayVertex> vertices;

    // `picture` is the one that is bound.
    void draw_quads(const std::vector<ScreenQuad>& quads, const Image& picture, ScreenSize window) {
        vertices.clear();
        for (const ScreenQuad& quad : quads) {
            const auto corner = [&](double across, double down) {
                return OverlayVertex{{static_cast<float>(quad.to.left + across * quad.to.width),
                                      static_cast<float>(quad.to.top + down * quad.to.height), quad.tint},
                                     static_cast<float>((quad.from.left + across * quad.from.width) / picture.width),
                                     static_cast<float>((quad.from.top + down * quad.from.height) / picture.height)};
            };
            vertices.insert(vertices.end(),
                            {corner(0, 0), corner(1, 0), corner(0, 1), corner(0, 1), corner(1, 0), corner(1, 1)});
        }
        use_overlay_program(pictures, window);
        stream_and_draw(GL_TRIANGLES, quad_layout, quad_buffer, vertices);
    }
};

OverlayPass::OverlayPass() : objects_(std::make_unique<Objects>()) {
    glBindVertexArray(objects_->line_layout.id());
    glBindBuffer(GL_ARRAY_BUFFER, objects_->line_buffer.id());
    describe_ends(sizeof(LineEnd));

    glBindVertexArray(objects_->quad_layout.id());
    glBindBuffer(GL_ARRAY_BUFFER, objects_->quad_buffer.id());
    describe_ends(sizeof(OverlayVertex));
    glEnableVertexAttribArray(2);
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(OverlayVertex), buffer_offset(offsetof(OverlayVertex, u)));
    glBindVertexArray(0);
}

OverlayPass::~OverlayPass() = default;

void OverlayPass::draw(const DrawList& list) {
    Objects& objects = *objects_;
    begin_overlay(list.window);
    if (list.clears) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (list.backdrop) {
        objects.backdrop.bind(list.backdrop);
        objects.draw_quads({whole_picture(*list.backdrop, list.backdrop_place)}, *list.backdrop, list.window);
    }
    if (!list.lines.empty()) {
        use_overlay_program(objects.lines, list.window);
        stream_and_draw(GL_LINES, objects.line_layout, objects.line_buffer, list.lines);
    }
    if (list.atlas && !list.quads.empty()) {
        objects.atlas.bind(list.atlas);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        objects.draw_quads(list.quads, *list.atlas, list.window);
        glDisable(GL_BLEND);
    }
}

void OverlayPass::show(const Image& picture, const PixelRect& place, ScreenSize window) {
    begin_overlay(window);
    upload_overlay_picture(objects_->frame, picture);
    objects_->draw_quads({whole_picture(picture, place)}, picture, window);
}

}  // namespace cleave::detail::inline viewer
