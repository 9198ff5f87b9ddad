#include "viewer/gl/api.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace cleave::detail::inline viewer {

void load_gl(void* (*find)(const char* name)) {
    const auto address_of = [&](const char* name) {
        void* address = find(name);
        if (address == nullptr)
            throw Error(fmt::format("the viewer needs OpenGL 3.3, and this driver has no {}", name));
        return address;
    };
#define CLEAVE_GL_FIND(name, signature) name = reinterpret_cast<decltype(name)>(address_of(#name));  // NOLINT
    CLEAVE_GL_FUNCTIONS(CLEAVE_GL_FIND)
    if constexpr (!is_webgl) CLEAVE_GL_FIND(glTexBuffer, )
#undef CLEAVE_GL_FIND
}

std::string gl_driver_name() {
    const GLubyte* name = glGetString(GL_RENDERER);
    return name != nullptr ? reinterpret_cast<const char*>(name) : "";
}

}  // namespace cleave::detail::inline viewer
