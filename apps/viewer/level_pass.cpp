#include "level_pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>

#include "gl.hpp"
#include "level_shaders.hpp"
#include "render/camera.hpp"
#include "viewer/scene/painter.hpp"

namespace cleave::detail::inline viewer {
namespace {

enum TextureUnit : std::uint8_t { picture_unit, pictures_unit, shades_unit };

struct CoatProgram {
    GlProgram program;
    GLint lens = program.uniform("lens"), eye = program.uniform("eye"), ahead = program.uniform("ahead"),
          sky = program.uniform("sky");

    explicit CoatProgram(const std::string& defines) : program(level_vertex_shader, level_fragment_shader, defines) {
        program.use();
        glUniform1i(program.uniform("picture"), picture_unit);
        glUniform1i(program.uniform("pictures"), pictures_unit);
        glUniform1i(program.uniform("shades"), shades_unit);
    }
};

// A buffer that shaders read by number. Pictures of any size lie in one, end to end, so that one call draws them all.
struct TexelBuffer {
    GlBuffer buffer;
    GlTexture texture;

    TexelBuffer(GLenum format, std::size_t bytes, const void* content) {
        glBindBuffer(GL_TEXTURE_BUFFER, buffer.id());
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), content, GL_STATIC_DRAW);
        glBindTexture(GL_TEXTURE_BUFFER, texture.id());
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.id());
    }
    void bind(TextureUnit unit) const {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_BUFFER, texture.id());
    }
};

TexelBuffer shade_buffer(const Scenery& scenery) {
    std::vector<Rgba> colours;
    for (int row = 0; scenery.skins && row < render::Skins::shades; ++row) {
        for (const std::uint8_t index : scenery.skins->shade(row)) {
            const Rgb colour = scenery.skins->palette()[index];
            colours.push_back({colour.red, colour.green, colour.blue, 255});
        }
    }
    return {GL_RGBA8, colours.size() * sizeof(Rgba), colours.data()};
}

template <class T>
void send(GLenum target, std::size_t first, std::span<const T> items) {
    glBufferSubData(target, static_cast<GLintptr>(first * sizeof(T)), static_cast<GLsizeiptr>(items.size_bytes()),
                    items.data());
}

// Into the bound texture. Holes get the mean colour, which keeps dark fringes out of the mipmaps.
void send_filtered(const Swatch& swatch) {
    const Texture& texture = *swatch.texture;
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
        glTexParameteri(GL_TEXTURE_2D, axis, swatch.use == Swatch::Use::sprite ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

// A level on the card. Each picture and facet is sent when it is first seen.
struct LevelOnCard {
    SceneryPainter painter;
    GlVertexArray layout;
    GlBuffer vertices, indices;
    TexelBuffer pictures, shades;
    std::vector<bool> is_sent;                       // by swatch
    std::vector<std::optional<GlTexture>> filtered;  // likewise

    explicit LevelOnCard(Scenery given)
        : painter(std::move(given)),
          pictures(GL_R16UI, painter.scenery().texel_count * sizeof(std::uint16_t), nullptr),
          shades(shade_buffer(painter.scenery())),
          is_sent(painter.scenery().swatches.size()),
          filtered(is_sent.size()) {
        constexpr GLsizei stride = sizeof(SceneryVertex);
        glBindVertexArray(layout.id());
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.id());
        glBindBuffer(GL_ARRAY_BUFFER, vertices.id());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(painter.scenery().vertex_count * stride), nullptr,
                     GL_DYNAMIC_DRAW);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, buffer_offset(offsetof(SceneryVertex, x)));
        glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, stride, buffer_offset(offsetof(SceneryVertex, u)));
        glVertexAttribIPointer(2, 1, GL_INT, stride, buffer_offset(offsetof(SceneryVertex, first_texel)));
        glVertexAttribPointer(3, 2, GL_UNSIGNED_SHORT, GL_FALSE, stride, buffer_offset(offsetof(SceneryVertex, width)));
        glVertexAttribPointer(4, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, buffer_offset(offsetof(SceneryVertex, tint)));
        glVertexAttribPointer(5, 2, GL_UNSIGNED_SHORT, GL_FALSE, stride,
                              buffer_offset(offsetof(SceneryVertex, darkness)));
        for (GLuint attribute = 0; attribute <= 5; ++attribute) glEnableVertexAttribArray(attribute);
        glBindVertexArray(0);
    }

    // Leaves all bound for drawing.
    void update(const FramePlan& plan, bool is_filtered) {
        pictures.bind(pictures_unit);
        shades.bind(shades_unit);
        glActiveTexture(GL_TEXTURE0 + picture_unit);
        glBindBuffer(GL_TEXTURE_BUFFER, pictures.buffer.id());
        for (const SwatchId id : plan.swatches) {
            const Swatch& swatch = painter.scenery().swatches[id];
            if (is_filtered && !filtered[number(id)]) {
                glBindTexture(GL_TEXTURE_2D, filtered[number(id)].emplace().id());
                send_filtered(swatch);
            } else if (!is_filtered && !is_sent[number(id)]) {
                is_sent[number(id)] = true;
                send<std::uint16_t>(GL_TEXTURE_BUFFER, swatch.first_texel, painter.texels_of(id));
            }
        }
        glBindVertexArray(layout.id());
        glBindBuffer(GL_ARRAY_BUFFER, vertices.id());
        std::span<const SceneryVertex> fresh = plan.fresh;
        for (const FramePlan::Refill refill : plan.refills) {
            send(GL_ARRAY_BUFFER, refill.first, fresh.first(refill.count));
            fresh = fresh.subspan(refill.count);
        }
        if (plan.has_new_indices) {
            const std::size_t size = std::span(plan.indices).size_bytes();
            glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(size), plan.indices.data(), GL_STREAM_DRAW);
        }
    }
};

}  // namespace

class LevelPass::State {
public:
    std::unique_ptr<LevelOnCard> level;

    // Each is compiled when it is first needed.
    const CoatProgram& program(Coat coat, bool is_filtered) {
        constexpr std::array defines = {"", "#define SKY\n", "#define HOLES\n"};
        const std::size_t kind = number(std::min(coat, Coat::masked));
        std::optional<CoatProgram>& known = programs_[is_filtered ? 1 : 0][kind];
        return known ? *known
                     : known.emplace(fmt::format("{}{}", defines[kind], is_filtered ? "#define FILTERED\n" : ""));
    }

    void begin_coat(Coat coat, const Lens& lens, const View& eye, const SceneryStyle& style) {
        constexpr double round_sky_pitch = 25;
        const CoatProgram& chosen = program(coat, style.is_filtered);
        chosen.program.use();
        glUniformMatrix4fv(chosen.lens, 1, GL_FALSE, lens.matrix.data());
        glUniform3f(chosen.eye, stored(eye.x), stored(eye.y), stored(eye.z));
        glUniform2f(chosen.ahead, stored(std::cos(radians(eye.degrees))), stored(std::sin(radians(eye.degrees))));
        glUniform2f(chosen.sky, stored(level->painter.scenery().sky_horizon),
                    style.shears ? 0 : stored(std::min(1.0, std::abs(eye.pitch) / round_sky_pitch)));
        if (coat != Coat::blended) return;
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE);
    }

private:
    std::array<std::array<std::optional<CoatProgram>, 3>, 2> programs_;
};

LevelPass::LevelPass() : state_(std::make_unique<State>()) {
    for (const Coat coat : {Coat::opaque, Coat::sky, Coat::masked}) state_->program(coat, false);
}
LevelPass::LevelPass(LevelPass&&) noexcept = default;
LevelPass& LevelPass::operator=(LevelPass&&) noexcept = default;
LevelPass::~LevelPass() = default;

void LevelPass::upload(Scenery scenery) {
    GLint most_texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    if (scenery.texel_count > static_cast<std::size_t>(most_texels))
        throw Error(fmt::format("the level's pictures have {} texels, and the graphics driver takes {}",
                                scenery.texel_count, most_texels));
    state_->level = std::make_unique<LevelOnCard>(std::move(scenery));
}

LevelDrawCounts LevelPass::draw(const View& eye, LevelViewport viewport, const Moment& moment,
                                const SceneryStyle& style, const std::vector<bool>& taken) {
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!state_->level || viewport.width <= 0 || viewport.height <= 0) return {};

    LevelOnCard& level = *state_->level;
    const FramePlan& plan = level.painter.plan(eye, {viewport.width, viewport.height}, moment, style, taken);
    level.update(plan, style.is_filtered);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glEnable(GL_CULL_FACE);
    std::optional<Coat> coat;
    for (const FramePlan::Stroke& stroke : plan.strokes) {
        if (std::exchange(coat, stroke.coat) != stroke.coat) state_->begin_coat(stroke.coat, plan.lens, eye, style);
        if (const std::optional<GlTexture>& picture = level.filtered[number(stroke.swatch)];
            picture && style.is_filtered)
            glBindTexture(GL_TEXTURE_2D, picture->id());
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(stroke.index_count), GL_UNSIGNED_INT,
                       buffer_offset(stroke.first_index * sizeof(std::uint32_t)));
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glBindVertexArray(0);
    return {plan.strokes.size(), plan.indices.size() / 3};
}

}  // namespace cleave::detail::inline viewer
