include(${PROJECT_SOURCE_DIR}/cmake/layers.cmake)

# Each may include those that it names, and all that they may. docs/architecture.md says what each holds.
add_layer(base)
add_layer(platform USES base)
add_layer(geom USES base)
add_layer(archive USES platform OPTIMISE O2)
add_layer(image USES base)
add_layer(game USES archive OPTIMISE O2)
add_layer(level USES game geom)
add_layer(art USES game image)
add_layer(formats USES level)
add_layer(analysis USES level art)
add_layer(nodes USES formats analysis)
add_layer(repair USES analysis OPTIMISE O2)
add_layer(render USES nodes)
add_layer(mesh USES repair)
add_layer(print USES analysis OPTIMISE O2)
add_layer(limits USES render)
add_layer(laser USES mesh OPTIMISE O2)
add_layer(plot USES limits OPTIMISE O2)
add_layer(wolf3d USES plot OPTIMISE O2)
add_layer(check USES wolf3d repair OPTIMISE O2)
add_layer(project USES check OPTIMISE O1)
add_layer(commands USES project laser print OPTIMISE O1)
add_layer(viewer USES commands OPTIMISE O2)

target_link_libraries(cleave_base PRIVATE cleave_lib_deflate cleave_lib_utf8)
target_link_libraries(cleave_archive PRIVATE cleave_unpackers cleave_lib_utf8)
target_link_libraries(cleave_image PRIVATE cleave_lib_spng cleave_lib_stb)
target_link_libraries(cleave_geom PRIVATE cleave_lib_polyclipping)
target_link_libraries(cleave_laser PRIVATE cleave_lib_json)
target_link_libraries(cleave_commands PRIVATE cleave_lib_toml)
target_link_libraries(cleave_commands_headers INTERFACE cleave_lib_json)
target_compile_definitions(cleave_commands PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
# Its wide vectors are passed only to functions that are always inlined.
target_compile_options(cleave_render PRIVATE -Wno-psabi)
set_source_files_properties(nodes/bsp/pick/score_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
set_source_files_properties(nodes/bsp/pick/score_avx512.cpp PROPERTIES COMPILE_OPTIONS -mavx512f)
set_source_files_properties(nodes/bsp/pick/score_avx2.cpp nodes/bsp/pick/score_avx512.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# It sets toml++'s macros, and NDEBUG.
set_source_files_properties(commands/run/settings_text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# stb_image lets the sums of a damaged JPEG overflow, and reads colours that a damaged BMP has not set.
set_source_files_properties(image/stb_decoder.cpp PROPERTIES COMPILE_OPTIONS
  "-fwrapv;-fno-sanitize=shift;-ftrivial-auto-var-init=pattern"
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

# The library proper. The viewer's core is no part of it.
get_property(layers GLOBAL PROPERTY cleave_layers)
list(REMOVE_ITEM layers cleave_viewer)
add_library(cleave_library STATIC)
set_target_properties(cleave_library PROPERTIES OUTPUT_NAME cleave)
list(TRANSFORM compiled_libraries PREPEND cleave_lib_ OUTPUT_VARIABLE compiled)
target_link_libraries(cleave_library PRIVATE ${layers} ${compiled} ${system_libraries})
target_link_options(cleave_library INTERFACE ${library_link_options})

# What add_subdirectory gives, like find_package: the public headers, and none of the internal ones.
add_library(cleave_public INTERFACE)
add_library(cleave::cleave ALIAS cleave_public)
target_include_directories(cleave_public INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(cleave_public INTERFACE cxx_std_20)
target_link_libraries(cleave_public INTERFACE $<LINK_ONLY:cleave_library>)

# For the viewer's program, the tests and the fuzzers: every layer's headers too.
add_library(cleave_viewer_core STATIC)
target_link_libraries(cleave_viewer_core PRIVATE cleave_viewer)
add_library(cleave_internals INTERFACE)
target_link_libraries(cleave_internals INTERFACE cleave_viewer_core cleave_library cleave_viewer_headers)

include(${PROJECT_SOURCE_DIR}/cmake/install_library.cmake)
