#include "viewer/gl/level_pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "game/maps/sky.hpp"
#include "game/measures.hpp"
#include "render/camera.hpp"
#include "viewer/gl/level_shaders.hpp"
#include "viewer/gl/objects.hpp"
#include "viewer/gl/texel_store.hpp"
#include "viewer/scene/render_queue.hpp"

namespace cleave::detail::inline viewer {
namespace {

enum TextureUnit : std::uint8_t { filtered_unit, texels_unit, colormaps_unit };

// With a decimal point, so that GLSL takes them for floats.
std::string game_defines() {
    return fmt::format("#define FOCAL_LENGTH {:f}\n#define SKY_COLUMNS_PER_TURN {:f}\n", game_focal_length,
                       sky_columns_per_turn);
}

struct PassProgram {
    GlProgram program;
    GLint projection = program.uniform("projection"), eye = program.uniform("eye"), ahead = program.uniform("ahead"),
          sky = program.uniform("sky");

    explicit PassProgram(const std::string& defines)
        : program(level_vertex_shader, level_fragment_shader, game_defines() + TexelStore::glsl_defines() + defines) {
        program.use();
        glUniform1i(program.uniform("filtered"), filtered_unit);
        glUniform1i(program.uniform("texel_store"), texels_unit);
        glUniform1i(program.uniform("colormaps"), colormaps_unit);
    }
};

template <class T>
void upload_range(GLenum target, std::size_t first, std::span<const T> items) {
    glBufferSubData(target, static_cast<GLintptr>(first * sizeof(T)), static_cast<GLsizeiptr>(items.size_bytes()),
                    items.data());
}

// Into the bound texture. Transparent texels get the mean colour, which keeps dark fringes out of the mipmaps.
void upload_filtered(const TextureSlot& slot) {
    const Texture& texture = *slot.texture;
    std::vector<Rgba> pixels(std::size_t{texture.width()} * texture.height());
    std::array<std::size_t, 4> sum{0, 0, 0, 1};
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        const Rgba colour = pixels[at] = texture.colour(at);
        if (!texture.picture().is_hole(at))
            sum = {sum[0] + colour.red, sum[1] + colour.green, sum[2] + colour.blue, sum[3] + 1};
    }
    const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(sum[channel] / sum[3]); };
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        if (texture.picture().is_hole(at)) pixels[at] = {mean(0), mean(1), mean(2), 0};
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(texture.width()),
                 static_cast<GLsizei>(texture.height()), 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum axis : std::array<GLenum, 2>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, slot.use == TextureSlot::Use::sprite ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

// A level's GPU objects. Each texture and surface is uploaded when it is first visible.
struct UploadedLevel {
    RenderQueueBuilder queue_builder;
    GlVertexArray layout;
    GlBuffer vertices, indices;
    TexelStore texel_store, colormaps;
    std::vector<bool> is_uploaded;                   // by texture slot
    std::vector<std::optional<GlTexture>> filtered;  // likewise

    explicit UploadedLevel(GpuLevel given)
        : queue_builder(std::move(given)),
          texel_store(TexelStore::indices, queue_builder.gpu_level().texel_count),
          colormaps(colormap_store(queue_builder.gpu_level())),
          is_uploaded(queue_builder.gpu_level().slots.size()),
          filtered(is_uploaded.size()) {
        constexpr GLsizei stride = sizeof(GpuVertex);
        glBindVertexArray(layout.id());
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.id());
        glBindBuffer(GL_ARRAY_BUFFER, vertices.id());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(queue_builder.gpu_level().vertex_count * stride), nullptr,
                     GL_DYNAMIC_DRAW);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, buffer_offset(offsetof(GpuVertex, x)));
        glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, stride, buffer_offset(offsetof(GpuVertex, u)));
        glVertexAttribIPointer(2, 1, GL_INT, stride, buffer_offset(offsetof(GpuVertex, first_texel)));
        glVertexAttribPointer(3, 2, GL_UNSIGNED_SHORT, GL_FALSE, stride, buffer_offset(offsetof(GpuVertex, width)));
        glVertexAttribPointer(4, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, buffer_offset(offsetof(GpuVertex, tint)));
        glVertexAttribPointer(5, 2, GL_UNSIGNED_SHORT, GL_FALSE, stride,
                              buffer_offset(offsetof(GpuVertex, start_colormap)));
        for (GLuint attribute = 0; attribute <= 5; ++attribute) glEnableVertexAttribArray(attribute);
        glBindVertexArray(0);
    }

    // Leaves all bound for drawing.
    void update(const RenderQueue& queue, bool is_filtered) {
        glActiveTexture(GL_TEXTURE0 + colormaps_unit);
        colormaps.bind();
        glActiveTexture(GL_TEXTURE0 + texels_unit);
        texel_store.bind();
        if (is_filtered) glActiveTexture(GL_TEXTURE0 + filtered_unit);
        for (const TextureSlotId id : queue.slots) {
            const TextureSlot& slot = queue_builder.gpu_level().slots[id];
            if (is_filtered && !filtered[number(id)]) {
                glBindTexture(GL_TEXTURE_2D, filtered[number(id)].emplace().id());
                upload_filtered(slot);
            } else if (!is_filtered && !is_uploaded[number(id)]) {
                is_uploaded[number(id)] = true;
                texel_store.write(slot.first_texel,
                                  std::as_bytes(std::span<const std::uint16_t>(queue_builder.texels_of(id))));
            }
        }
        glBindVertexArray(layout.id());
        glBindBuffer(GL_ARRAY_BUFFER, vertices.id());
        std::span<const GpuVertex> new_vertices = queue.new_vertices;
        for (const RenderQueue::VertexUpload upload : queue.uploads) {
            upload_range(GL_ARRAY_BUFFER, upload.first, new_vertices.first(upload.count));
            new_vertices = new_vertices.subspan(upload.count);
        }
        if (queue.has_new_indices) {
            const std::size_t size = std::span(queue.indices).size_bytes();
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), queue.indices.data(), GL_STREAM_DRAW);
        }
    }
};

}  // namespace

class LevelPass::State {
public:
    std::unique_ptr<UploadedLevel> level;

    // Each is compiled when it is first needed.
    const PassProgram& program(RenderPass pass, bool is_filtered) {
        constexpr std::array defines = {"", "#define SKY\n", "#define HOLES\n"};
        const std::size_t kind = number(std::min(pass, RenderPass::masked));
        std::optional<PassProgram>& known = programs_[is_filtered ? 1 : 0][kind];
        return known ? *known
                     : known.emplace(fmt::format("{}{}", defines[kind], is_filtered ? "#define FILTERED\n" : ""));
    }

    void begin_pass(RenderPass pass, const Projection& projection, const View& eye, const DrawStyle& style) {
        constexpr double round_sky_pitch = 25;
        const PassProgram& chosen = program(pass, style.is_filtered);
        chosen.program.use();
        glUniformMatrix4fv(chosen.projection, 1, GL_FALSE, projection.matrix.data());
        glUniform3f(chosen.eye, to_float(eye.x), to_float(eye.y), to_float(eye.z));
        glUniform2f(chosen.ahead, to_float(std::cos(radians(eye.degrees))), to_float(std::sin(radians(eye.degrees))));
        glUniform2f(chosen.sky, to_float(level->queue_builder.gpu_level().sky_horizon),
                    style.shears ? 0 : to_float(std::min(1.0, std::abs(eye.pitch) / round_sky_pitch)));
        if (pass != RenderPass::blended) return;
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }

private:
    std::array<std::array<std::optional<PassProgram>, 3>, 2> programs_;
};

LevelPass::LevelPass() : state_(std::make_unique<State>()) {
    for (const RenderPass pass : {RenderPass::opaque, RenderPass::sky, RenderPass::masked})
        state_->program(pass, false);
}
LevelPass::LevelPass(LevelPass&&) noexcept = default;
LevelPass& LevelPass::operator=(LevelPass&&) noexcept = default;
LevelPass::~LevelPass() = default;

void LevelPass::upload(GpuLevel gpu_level) {
    state_->level = std::make_unique<UploadedLevel>(std::move(gpu_level));
}

LevelDrawCounts LevelPass::draw(const View& eye, LevelViewport viewport, const WorldState& world_state,
                                const DrawStyle& style, const std::vector<bool>& taken) {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!state_->level || viewport.width <= 0 || viewport.height <= 0) return {};

    UploadedLevel& level = *state_->level;
    const RenderQueue& queue =
        level.queue_builder.build(eye, {viewport.width, viewport.height}, world_state, style, taken);
    level.update(queue, style.is_filtered);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glEnable(GL_CULL_FACE);
    std::optional<RenderPass> pass;
    for (const RenderQueue::DrawCall& call : queue.draw_calls) {
        if (std::exchange(pass, call.pass) != call.pass) state_->begin_pass(call.pass, queue.projection, eye, style);
        if (const std::optional<GlTexture>& texture = level.filtered[number(call.slot)]; texture && style.is_filtered)
            glBindTexture(GL_TEXTURE_2D, texture->id());
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(call.index_count), GL_UNSIGNED_INT,
                       buffer_offset(call.first_index * sizeof(std::uint32_t)));
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
    return {queue.draw_calls.size(), queue.indices.size() / 3};
}

}  // namespace cleave::detail::inline viewer
